//! Finding and running other programs.

use anyhow::{Context, Result, ensure};
use std::env;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the repository")
}

pub fn system_path() -> Vec<PathBuf> {
    env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect()
}

pub fn find(program: &str, folders: &[PathBuf]) -> Option<PathBuf> {
    let extensions: &[&str] = if cfg!(windows) { &["exe", "cmd", "bat"] } else { &[""] };
    let in_folder = |folder: &PathBuf| {
        let file = folder.join(program);
        extensions.iter().map(move |extension| file.with_extension(extension))
    };
    folders.iter().flat_map(in_folder).find(|file| file.is_file())
}

pub fn is_installed(program: &str) -> bool {
    find(program, &system_path()).is_some()
}

/// A program and its first arguments, separated by spaces, to run in the repository's root.
pub fn command(line: &str) -> Command {
    command_from(&system_path(), line)
}

pub fn command_from(folders: &[PathBuf], line: &str) -> Command {
    let mut words = line.split(' ');
    let program = words.next().unwrap_or_default();
    let mut command = Command::new(find(program, folders).unwrap_or_else(|| program.into()));
    command.args(words).current_dir(root());
    // Build scripts watch these, so inheriting xtask's own would cause needless rebuilds.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            command.env_remove(&name);
        }
    }
    command
}

pub trait Run {
    /// Shows the command, and fails if it does.
    fn run(&mut self) -> Result<()>;

    /// What the command prints, if it exists and succeeds.
    fn answer(&mut self) -> Option<String>;
}

impl Run for Command {
    fn run(&mut self) -> Result<()> {
        let program = Path::new(self.get_program()).file_stem();
        let words: Vec<_> =
            program.into_iter().chain(self.get_args()).map(OsStr::to_string_lossy).collect();
        let line = words.join(" ");
        eprintln!("$ {line}");
        let status = self.status().with_context(|| format!("could not start `{line}`"))?;
        ensure!(status.success(), "`{line}` failed");
        Ok(())
    }

    fn answer(&mut self) -> Option<String> {
        let output = self.stderr(Stdio::null()).output().ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }
}
