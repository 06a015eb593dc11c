//! `explain` and `cnf`: evidence that others can check.

use anyhow::Result;
use shtirlits_cnf::write_dimacs;
use shtirlits_patch::Patch;
use solver_suite::{Explanation, Outcome};

use crate::args::{Explain, ExplainFormat, Source};
use crate::input::Input;
use crate::json::JsonReply;
use crate::output::Output;
use crate::progress::watch;
use crate::status::{Status, tell};

pub(crate) fn explain(args: &Explain) -> Result<Status> {
    let mut input = Input::of_puzzles(&args.source.file, &args.source.cap)?;
    let puzzle = input.puzzle("explain takes one puzzle")?;
    let name = input.name;
    let explain = |budget: &_| solver_suite::explain(&puzzle, budget);
    let explanation = watch(&puzzle, &args.limit.budget(), explain);

    let mut output = Output::stdout();
    match (args.format, &explanation) {
        (ExplainFormat::Json, _) => output.print_json(JsonReply::from(&explanation))?,
        (ExplainFormat::Text, Explanation::NoSolution(core)) => output.print(core)?,
        (ExplainFormat::Text, Explanation::Solved(armies)) => {
            output.print(format_args!("The puzzle has a solution.\n\n{armies}"))?;
        }
        (ExplainFormat::Text, Explanation::Unknown(why)) => output.print(Outcome::Unknown(*why))?,
        (ExplainFormat::Dimacs, Explanation::NoSolution(core)) => {
            let kind = if core.is_minimal() { "minimal" } else { "not minimal" };
            let count = core.cells().count();
            output.print(format_args!("c The core alone, {kind}. Clues: {count}.\n"))?;
            output.write(|out| write_dimacs(&core.patch, out))?;
        }
        (ExplainFormat::Dimacs, Explanation::Solved(_)) => {
            tell(format_args!("{name}: it has a solution, so there is no core and no clause"));
            output.print("c The puzzle has a solution, so it has no core.\np cnf 0 0\n")?;
        }
        (ExplainFormat::Dimacs, Explanation::Unknown(_)) => {}
    }
    output.finish()?;
    if let Explanation::Unknown(why) = explanation {
        tell(format_args!("{name}: gave up: {why}"));
        return Ok(Status::GaveUp);
    }
    Ok(Status::Done)
}

pub(crate) fn cnf(args: &Source) -> Result<Status> {
    let puzzle = Input::of_puzzles(&args.file, &args.cap)?.puzzle("cnf takes one puzzle")?;
    let mut output = Output::stdout();
    output.write(|out| write_dimacs(&Patch::from(&puzzle), out))?;
    output.finish()?;
    Ok(Status::Done)
}
