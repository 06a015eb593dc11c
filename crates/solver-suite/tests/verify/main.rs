//! `verify`, `verify_judge_inputs` and `fuzz`.

mod built_in;
mod faults;
mod fuzzing;
mod judge_inputs;
mod load;
mod planted;
mod settings;
