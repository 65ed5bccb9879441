//! Compiles `examples/` in, so that the page needs neither a download nor a TOML reader for it.

use serde::Deserialize;
use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

const FOLDER: &str = "../../examples";

#[derive(Deserialize)]
struct Gallery {
    example: Vec<Entry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    name: String,
    title: String,
    language: String,
    source: String,
    r#try: String,
    select: String,
    #[serde(default)]
    errors: usize,
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={FOLDER}");
    let gallery: Gallery = toml::from_str(&read("gallery.toml")?)?;
    let mut code = String::from("&[");
    for Entry { name, title, language, source, r#try, select, errors } in gallery.example {
        let language = match language.ends_with(".pest") {
            true => format!("Language::Pest({:?})", read(&language)?),
            false => format!("Language::BuiltIn({language:?})"),
        };
        let source = read(&source)?;
        write!(
            code,
            "Example {{ name: {name:?}, title: {title:?}, language: {language}, source: {:?}, \
             tip: {:?}, select: {select:?}, errors: {errors} }},",
            source.trim_end(),
            r#try,
        )?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("examples.rs"), code + "]")?)
}

fn read(file: &str) -> Result<String, String> {
    let text = fs::read_to_string(Path::new(FOLDER).join(file));
    // Git may check text out with CRLF.
    text.map(|text| text.replace("\r\n", "\n")).map_err(|error| format!("examples/{file}: {error}"))
}
