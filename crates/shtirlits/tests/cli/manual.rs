//! Each `console` block of the manual shows what its command prints.

use crate::Desk;

#[test]
fn the_manual_shows_what_the_commands_print() {
    let (desk, mut shown) = (Desk::new(), 0);
    for page in ["README.md", "docs/strategies.md"] {
        let path = format!("{}/../../{page}", env!("CARGO_MANIFEST_DIR"));
        let text = std::fs::read_to_string(path).unwrap();
        for block in text.split("```console\n$ shtirlits ").skip(1) {
            let (arguments, printed) = block.split("```").next().unwrap().split_once('\n').unwrap();
            let reply = desk.exec("sh", &["-c", &format!("\"$SHTIRLITS\" {arguments}")], "");
            assert!(reply.out == printed, "{page}: {arguments} prints\n{}", reply.out);
            shown += 1;
        }
    }
    assert!(shown > 0);
}
