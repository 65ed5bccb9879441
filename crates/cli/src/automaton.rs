//! The `automaton` command.

pub mod language;
mod output;
mod regular;
mod walk;

use crate::args::AutomatonJob;
use crate::regular_input::notation_of;
use crate::report::{Report, Stop};

pub fn run(job: &AutomatonJob, report: &mut Report) -> Result<(), Stop> {
    report.check_format("automaton", &[])?;
    match notation_of(&job.definition) {
        Some(_) => regular::run(job, report),
        None => language::run(job, report),
    }
}
