//! A user's program for each release. Change it only for a break that `CHANGELOG.md` lists.
//!
//! Its argument is the path of the `shtirlits` command. `command` and `library` use commit 588d77b,
//! which wrote the puzzles in `saved`. Commit 28de86f has a module and a folder of its own.

mod command;
mod library;
mod release_28de86f;

fn main() {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/saved")).unwrap();
    library::strategies_solve();
    library::types_keep_their_traits_and_fields();
    library::saved_puzzles_are_those_of_their_seeds();
    let shtirlits = std::env::args().nth(1).unwrap();
    command::keeps_its_flags_statuses_and_fields(&shtirlits);

    std::env::set_current_dir("28de86f").unwrap();
    release_28de86f::still_works(&shtirlits);
}
