use std::io::Write;
use std::process::{Command, Stdio};
use tempfile::TempDir;

/// The exit status, and what is printed.
pub fn run(folder: &TempDir, program: &str, args: &[&str], input: &[u8]) -> (i32, String) {
    let mut command = Command::new(program);
    command.current_dir(folder).args(args).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = command.stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned(),
    )
}
