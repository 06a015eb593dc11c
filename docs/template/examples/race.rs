//! `cargo run --release --example race`

use my_strategy::Mine;
use solver_suite::{
    Family, Generator, GridError, Hunt, JUDGE_TIME_LIMIT, Shape, compare, strategies_with,
};

fn main() -> Result<(), GridError> {
    let shape = Shape::new(3, 3)?;
    let puzzles = Generator::new(Family::NearMiss, shape, 0).take(10);
    println!("{}", compare(puzzles, &strategies_with(Mine), JUDGE_TIME_LIMIT));

    let hardest = Hunt::new(shape, 0).run(&Mine);
    print!("The hardest puzzle found takes {} nodes:\n{}", hardest.report.nodes, hardest.puzzle);
    Ok(())
}
