//! The `automaton` command.

pub mod language;
mod output;
mod regular;
mod walk;

use crate::args::AutomatonJob;
use crate::regular_input::is_regular;
use crate::report::{Report, Stop};

pub fn run(job: &AutomatonJob, report: &mut Report) -> Result<(), Stop> {
    report.check_format("automaton", &[])?;
    if is_regular(&job.definition) { regular::run(job, report) } else { language::run(job, report) }
}
