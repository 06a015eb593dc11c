//! Where criterion keeps its files. It does not tell, so this takes the same steps.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;

use serde::Deserialize;

pub(super) fn criterion_folder() -> PathBuf {
    folder_under(|name| env::var_os(name))
}

/// The place of the benchmark's executable is no guide, since `--target` and a build directory move it.
fn folder_under(variable: impl Fn(&str) -> Option<OsString>) -> PathBuf {
    if let Some(home) = variable("CRITERION_HOME") {
        return home.into();
    }
    let target = match variable("CARGO_TARGET_DIR") {
        Some(target) => Some(target.into()),
        None => variable("CARGO").and_then(target_of_cargo),
    };
    target.unwrap_or("target".into()).join("criterion")
}

fn target_of_cargo(cargo: OsString) -> Option<PathBuf> {
    #[derive(Deserialize)]
    struct Metadata {
        target_directory: PathBuf,
    }

    let arguments = ["metadata", "--format-version", "1", "--no-deps"];
    let output = Command::new(cargo).args(arguments).output().ok()?;
    let metadata: Metadata = serde_json::from_slice(&output.stdout).ok()?;
    Some(metadata.target_directory)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn folder(variables: &[(&str, &str)]) -> PathBuf {
        folder_under(|name| {
            let (_, value) = variables.iter().find(|(own, _)| *own == name)?;
            Some(value.into())
        })
    }

    #[test]
    fn it_goes_by_the_variables_in_criterions_order() {
        let all =
            [("CRITERION_HOME", "home"), ("CARGO_TARGET_DIR", "set"), ("CARGO", env!("CARGO"))];
        assert_eq!(folder(&all), PathBuf::from("home"));
        assert_eq!(folder(&all[1..]), PathBuf::from("set/criterion"));
        assert!(folder(&all[2..]).is_absolute() && folder(&all[2..]).ends_with("criterion"));
        assert_eq!(folder(&[]), PathBuf::from("target/criterion"));
    }
}
