//! `docs/limits.md` names in a comment each limit that a line states.

use base::words::number;

const CODE: &str = include_str!("../src/limits.rs");
const PAGE: &str = include_str!("../../../docs/limits.md");

fn constants() -> impl Iterator<Item = (&'static str, usize)> {
    CODE.lines().filter_map(|line| line.strip_prefix("pub const ")).map(|line| {
        let (name, rest) = line.split_once(':').unwrap();
        let value = rest.split_once("= ").unwrap().1.replace(['_', ';'], "");
        let (digits, shift) = value.split_once(" << ").unwrap_or((&value, "0"));
        (name, digits.parse::<usize>().unwrap() << shift.parse::<u32>().unwrap())
    })
}

fn states(line: &str, value: usize) -> bool {
    let units = [(1, ""), (1_000_000, " million"), (1 << 10, " KB"), (1 << 20, " MB")];
    let line = line.replace(", ", " ").replace(['.', ';', ':'], " ");
    let is_written = |(size, unit)| line.contains(&format!(" {}{unit} ", number(value / size)));
    units.into_iter().filter(|unit| value.is_multiple_of(unit.0)).any(is_written)
}

#[test]
fn each_limit_is_stated_once_with_its_number() {
    let mut faults = Vec::new();
    for (name, value) in constants() {
        let naming = PAGE.lines().filter(|line| line.split(' ').any(|word| word == name));
        match Vec::from_iter(naming)[..] {
            [line] if !line.starts_with('|') || states(line, value) => {}
            [line] => faults.push(format!("{name} is {}, but: {line}", number(value))),
            _ => faults.push(format!("just one line must end in `<!-- {name} --> |`")),
        }
    }
    assert!(constants().count() > 80);
    assert!(faults.is_empty(), "in docs/limits.md:\n{}", faults.join("\n"));
}
