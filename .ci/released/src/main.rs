//! A user's program from commit 588d77b. Add to it, but never change it to make it pass.
//!
//! Its argument is the path of the `shtirlits` command. That commit wrote the files in `saved`.

mod command;
mod library;

fn main() {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/saved")).unwrap();
    library::strategies_solve();
    library::types_keep_their_traits_and_fields();
    library::saved_puzzles_are_those_of_their_seeds();
    command::keeps_its_flags_statuses_and_fields(&std::env::args().nth(1).unwrap());
}
