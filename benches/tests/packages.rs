//! A package's tests compile, or are not in it.

use std::process::Command;

use serde_json::Value;

fn cargo(arguments: &[&str]) -> String {
    let output = Command::new(env!("CARGO")).args(arguments).arg("--offline").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Cargo strips a dependency that has a path and no version from a package.
#[test]
fn a_package_that_loses_a_dependency_of_its_tests_has_no_tests() {
    let metadata = cargo(&["metadata", "--format-version=1", "--no-deps"]);
    let metadata: Value = serde_json::from_str(&metadata).unwrap();
    let is_stripped =
        |dependency: &Value| dependency["path"].is_string() && dependency["req"] == "*";
    let mut checked = 0;
    for package in metadata["packages"].as_array().unwrap() {
        let is_published = package["publish"].is_null();
        if is_published && package["dependencies"].as_array().unwrap().iter().any(is_stripped) {
            let name = package["name"].as_str().unwrap();
            let files = cargo(&["package", "--list", "--allow-dirty", "--package", name]);
            assert!(!files.lines().any(|file| file.starts_with("tests")), "{name}:\n{files}");
            checked += 1;
        }
    }
    assert!(checked > 0);
}
