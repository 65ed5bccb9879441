//! Installs what is missing: from conda-forge if micromamba is there, else by rustup and cargo.

use crate::shell::{Run, command, command_from, find, is_installed, root, system_path};
use anyhow::{Context, Result, bail, ensure};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

pub const WASM: &str = "wasm32-unknown-unknown";
const CONDA_RUST: &str = "1.96.0";
const TRUNK: &str = "0.21";

/// A Rust that compiles to WebAssembly, with Trunk and wasm-bindgen.
pub struct WasmTools {
    path: Vec<PathBuf>,
}

impl WasmTools {
    pub fn install() -> Result<WasmTools> {
        let own = [tools_folder().join("bin"), conda_folder().join("bin")];
        let tools = WasmTools { path: own.into_iter().chain(system_path()).collect() };
        if is_installed("micromamba") {
            tools.install_from_conda()?;
        }
        if !tools.has_wasm_target() {
            ensure!(
                is_installed("rustup"),
                "this Rust cannot compile to WebAssembly: install its {WASM} target, or rustup"
            );
            command("rustup target add").arg(WASM).run()?;
        }
        // Trunk fetches wasm-opt itself where there is none.
        if !tools.has("trunk") {
            cargo_install("trunk", &format!("^{TRUNK}"))?;
        }
        let lock = fs::read_to_string(root().join("Cargo.lock"))?;
        let wanted =
            locked_version(&lock, "wasm-bindgen").context("Cargo.lock has no wasm-bindgen")?;
        let found = tools.command("wasm-bindgen --version").answer().unwrap_or_default();
        if found.split(' ').nth(1) != Some(wanted) {
            cargo_install("wasm-bindgen-cli", wanted)?;
        }
        Ok(tools)
    }

    /// This may be another Rust than the native one, and two would undo each other's work.
    pub fn target_folder() -> PathBuf {
        let native = env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into());
        root().join(native).join("wasm")
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = command_from(&self.path, line);
        command.env("CARGO_TARGET_DIR", WasmTools::target_folder()).env_remove("CARGO");
        command.env("PATH", env::join_paths(&self.path).expect("the folders came from a PATH"));
        command
    }

    pub fn has(&self, program: &str) -> bool {
        find(program, &self.path).is_some()
    }

    fn has_wasm_target(&self) -> bool {
        let folder = self.command("rustc --print target-libdir --target").arg(WASM).answer();
        folder.is_some_and(|folder| Path::new(&folder).is_dir())
    }

    fn install_from_conda(&self) -> Result<()> {
        let mut packages = Vec::new();
        if !self.has_wasm_target() {
            packages.push(format!("rust={CONDA_RUST}"));
            packages.push(format!("rust-std-{WASM}={CONDA_RUST}"));
        }
        packages.extend((!self.has("trunk")).then(|| format!("trunk={TRUNK}")));
        packages.extend((!self.has("wasm-opt")).then(|| "binaryen".to_owned()));
        if packages.is_empty() {
            return Ok(());
        }
        conda_install(&conda_folder(), &packages)
    }
}

fn conda_install(folder: &Path, packages: &[String]) -> Result<()> {
    let verb = if folder.join("conda-meta").is_dir() { "install" } else { "create" };
    command(&format!("micromamba {verb} --yes --quiet --channel conda-forge --prefix"))
        .arg(folder)
        .args(packages)
        .run()
}

fn tools_folder() -> PathBuf {
    root().join(".tools")
}

fn conda_folder() -> PathBuf {
    tools_folder().join("conda")
}

/// Unoptimised, because these tools take far longer to compile than they ever run.
fn cargo_install(name: &str, version: &str) -> Result<()> {
    command(&format!("cargo install {name} --version {version} --locked --debug --force --root"))
        .arg(tools_folder())
        .run()
}

fn locked_version<'a>(lock: &'a str, package: &str) -> Option<&'a str> {
    let name = format!("name = \"{package}\"");
    let version = lock.lines().skip_while(|line| *line != name).nth(1)?;
    version.strip_prefix("version = \"")?.strip_suffix('"')
}

pub fn install_linters() -> Result<()> {
    for (subcommand, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if command("cargo").args([subcommand, "--version"]).answer().is_none() {
            command("rustup component add").arg(component).run()?;
        }
    }
    Ok(())
}

pub fn install_node_modules() -> Result<()> {
    ensure!(is_installed("npm"), "npm is missing: install Node.js 20 or later");
    let changed = |file| fs::metadata(root().join(file)).and_then(|file| file.modified()).ok();
    if changed("node_modules/.package-lock.json") < changed("package-lock.json") {
        command("npm ci --no-audit --no-fund").run()?;
    }
    Ok(())
}

/// A `PATH` that has `javac`, with which tests compile generated classes.
pub fn path_with_javac() -> Result<std::ffi::OsString> {
    let folder = tools_folder().join("jdk");
    let path: Vec<PathBuf> = system_path().into_iter().chain([folder.join("bin")]).collect();
    if find("javac", &path).is_none() {
        if is_installed("micromamba") {
            conda_install(&folder, &["openjdk".to_owned()])?;
        } else {
            ensure!(
                is_installed("apt-get"),
                "the tests need `javac`: install a JDK, or micromamba"
            );
            apt_install("default-jdk-headless", "the tests need a JDK")?;
        }
    }
    Ok(env::join_paths(path)?)
}

/// The browser for tests: the one that `CHROMIUM` names, one that is installed, or a new one.
pub fn chromium() -> Result<PathBuf> {
    if let Some(browser) = env::var_os("CHROMIUM").map(PathBuf::from).or_else(installed_chromium) {
        return Ok(browser);
    }
    if !is_installed("apt-get") {
        bail!(
            "the browser tests need Chromium or Chrome: install one, or set CHROMIUM to its path"
        );
    }
    apt_install("chromium", "the browser tests need Chromium")?;
    installed_chromium().context("Chromium is not on the PATH: set CHROMIUM to its path")
}

/// As `chromium`, for the tests that Firefox must pass too.
pub fn firefox() -> Result<PathBuf> {
    let installed = || {
        let on_the_path = ["firefox-esr", "firefox"].map(|name| find(name, &system_path()));
        let off_the_path = [
            "/Applications/Firefox.app/Contents/MacOS/firefox",
            r"C:\Program Files\Mozilla Firefox\firefox.exe",
        ];
        let mut all = on_the_path.into_iter().flatten().chain(off_the_path.map(PathBuf::from));
        all.find(|file| file.is_file())
    };
    if let Some(browser) = env::var_os("FIREFOX").map(PathBuf::from).or_else(installed) {
        return Ok(browser);
    }
    ensure!(
        is_installed("apt-get"),
        "the browser tests need Firefox: install it, or set FIREFOX to its path"
    );
    apt_install("firefox-esr", "the browser tests need Firefox")?;
    installed().context("Firefox is not on the PATH: set FIREFOX to its path")
}

/// The oracles for LR tables and scanners. Tests look in `.tools/NAME/bin`, and then on the PATH.
pub fn install_bison_and_flex() -> Result<()> {
    // macOS comes with Bison 2, which has no canonical LR.
    install_oracle("bison", "Bison 3 or later", |version| !version.contains(" 2."))?;
    install_oracle("flex", "Flex 2.6", |version| !version.contains(" 2.5"))
}

/// With these, tests compile the exported LaTeX, TikZ and DOT, and read the text of the PDF.
pub fn install_pdflatex_and_graphviz() -> Result<()> {
    let has_files = ["forest.sty", "standalone.cls", "booktabs.sty", "environ.sty"]
        .iter()
        .all(|file| command("kpsewhich").arg(file).answer().is_some_and(|it| !it.is_empty()));
    if has_files && ["pdflatex", "pdftotext", "dot"].into_iter().all(is_installed) {
        return Ok(());
    }
    let need = "the tests need `pdflatex` with `forest` and `standalone`, `pdftotext` and Graphviz";
    ensure!(is_installed("apt-get"), "{need}: install TeX Live, Poppler and Graphviz");
    let packages = "--no-install-recommends texlive-latex-base texlive-latex-recommended \
                    texlive-latex-extra texlive-pictures poppler-utils graphviz";
    apt_install(packages, need)
}

fn install_oracle(name: &str, wanted: &str, will_do: fn(&str) -> bool) -> Result<()> {
    let folder = tools_folder().join(name);
    let path = Vec::from_iter([folder.join("bin")].into_iter().chain(system_path()));
    let version = command_from(&path, name).arg("--version").answer().unwrap_or_default();
    if version.lines().next().is_some_and(will_do) {
        return Ok(());
    }
    if is_installed("micromamba") {
        return conda_install(&folder, &[name.to_owned()]);
    }
    ensure!(is_installed("apt-get"), "the tests need {wanted}: install it, or micromamba");
    apt_install(name, &format!("the tests need {wanted}"))
}

fn apt_install(package: &str, need: &str) -> Result<()> {
    ensure!(
        command("id -u").answer().as_deref() == Some("0"),
        "{need}. Install it with\n\n    sudo sh -c 'apt-get update && apt-get install -y {package}'\n"
    );
    command("apt-get update").run()?;
    command("apt-get install -y")
        .args(package.split(' '))
        .env("DEBIAN_FRONTEND", "noninteractive")
        .run()
}

fn installed_chromium() -> Option<PathBuf> {
    let names = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
    let off_the_path = [
        "/Applications/Chromium.app/Contents/MacOS/Chromium",
        "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
        r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    ];
    let on_the_path = names.iter().find_map(|name| find(name, &system_path()));
    on_the_path.or_else(|| off_the_path.iter().map(PathBuf::from).find(|file| file.is_file()))
}

#[cfg(test)]
mod tests {
    use super::locked_version;

    #[test]
    fn a_version_is_read_from_the_package_of_just_that_name() {
        let lock = "name = \"ab-macro\"\nversion = \"1.0.0\"\n\nname = \"ab\"\nversion = \"0.2.1\"";
        assert_eq!(locked_version(lock, "ab"), Some("0.2.1"));
        assert_eq!(locked_version(lock, "a"), None);
    }
}
