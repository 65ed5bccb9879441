//! Runs Flex, Bison and the C compiler in a folder of their own.

use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::{env, fs};

pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn with(files: &[(&str, &str)]) -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| fs::write(folder.0.path().join(name), text).unwrap());
        folder
    }

    pub fn output(&self, line: &str, input: &str) -> Output {
        let tools = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../.tools");
        let own = [tools.join("flex/bin"), tools.join("bison/bin"), self.0.path().to_owned()];
        let system = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths(own.into_iter().chain(env::split_paths(&system))).unwrap();
        let file = self.0.path().join("input");
        fs::write(&file, input).unwrap();
        let mut words = line.split(' ');
        let mut command = Command::new(words.next().unwrap());
        command.args(words).env("PATH", path).env("LC_ALL", "C").current_dir(&self.0);
        command.stdin(Stdio::from(fs::File::open(file).unwrap()));
        command.output().unwrap_or_else(|_| panic!("`{line}` is missing: run `cargo xtask setup`"))
    }

    /// What a command that must succeed writes to standard error.
    pub fn run(&self, line: &str) -> String {
        let output = self.output(line, "");
        let messages = String::from_utf8_lossy(&output.stderr).into_owned();
        assert!(output.status.success(), "{line}\n{messages}");
        messages
    }
}
