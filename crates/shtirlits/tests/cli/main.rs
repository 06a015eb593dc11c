//! The command line, run as a user runs it.

mod check;
mod compare;
mod explain;
mod gate;
mod hunt;
#[cfg(target_os = "linux")]
mod judge;
#[cfg(target_os = "linux")]
mod limits;
mod list;
#[cfg(unix)]
mod manual;
mod pictures;
mod released;
#[cfg(target_os = "linux")]
mod rivals;
#[cfg(target_os = "linux")]
mod safe_files;
mod sgu125;
mod solve;
mod trace;
#[cfg(target_os = "linux")]
mod waiting;

use std::io::Write;
use std::process::{Command, Stdio};

const SHTIRLITS: &str = env!("CARGO_BIN_EXE_shtirlits");
const SAMPLE: &str = "3\n1 2 1\n1 2 1\n1 1 0\n";
const UNSOLVABLE: &str = "3\n0 3 0\n3 0 3\n0 1 2\n";

/// Only a strategy that hangs reaches this limit, however busy the machine is.
const AMPLE: &str = "--time-limit 60";

/// A scratch directory to run commands in.
struct Desk(tempfile::TempDir);

#[derive(Debug)]
struct Reply {
    status: i32,
    out: String,
    err: String,
}

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.0.path().join(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    /// Runs `shtirlits` with these space-separated arguments.
    fn run(&self, arguments: &str, input: &str) -> Reply {
        self.exec(SHTIRLITS, &arguments.split(' ').collect::<Vec<_>>(), input)
    }

    fn exec(&self, program: &str, arguments: &[&str], input: &str) -> Reply {
        let mut command = Command::new(program);
        command.args(arguments).current_dir(self.0.path()).env("SHTIRLITS", SHTIRLITS);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        // A command that fails early never reads its input.
        let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Reply {
            status: output.status.code().unwrap_or(-1),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }
}

impl Reply {
    fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("{self:?}"))
    }
}
