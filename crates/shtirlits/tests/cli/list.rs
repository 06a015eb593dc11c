//! `list`.

use solver_suite::{Budget, Dp, Family, Generator, Shape, solutions};

use crate::{Desk, SAMPLE, UNSOLVABLE};

#[test]
fn it_prints_each_solution_in_dictionary_order() {
    let desk = Desk::new();
    assert_eq!(desk.run("list --max-army 2", "1x2 1 0").out, "0 1\n\n0 2\n\n1 2\n\n");
    assert_eq!(desk.run("list --limit 1", SAMPLE).out, "0 0 1\n1 1 2\n2 3 4\n\n");
    let json = desk.run("list --format json", SAMPLE).out;
    assert_eq!(json.lines().count(), 10_872);
    assert!(json.starts_with(r#"{"verdict":"solved","armies":[[0,0,1],[1,1,2],[2,3,4]]}"#));
}

#[test]
fn with_no_solution_it_says_so_even_for_a_large_grid() {
    let desk = Desk::new();
    for puzzle in [UNSOLVABLE, &desk.run("gen --size 30 --family impossible", "").out] {
        let reply = desk.run("list", puzzle);
        assert_eq!((reply.status, &*reply.out), (0, "NO SOLUTION\n"));
    }
    assert_eq!(desk.run("list --format json", UNSOLVABLE).json()["verdict"], "no-solution");
}

#[test]
fn out_of_time_it_keeps_what_it_has_printed() {
    let reply = Desk::new().run("list 020202020202020202020 --time-limit 0.3", "");
    let (_, count) = reply.err.trim().rsplit_once(' ').unwrap();
    let printed = reply.out.matches("\n\n").count();
    assert!(reply.status == 3 && printed > 0 && reply.out.ends_with("\n\n"), "{}", reply.err);
    assert_eq!(count.replace(',', ""), printed.to_string());
}

#[test]
fn it_lists_as_many_as_dp_counts() {
    let mut listed = 0;
    for (rows, columns, cap) in [(3, 3, 4), (2, 4, 5), (4, 4, 2), (1, 5, 9)] {
        for &family in Family::ALL {
            let generator = Generator::new(family, Shape::new(rows, columns).unwrap(), 0);
            for puzzle in generator.with_max_army(cap).unwrap().take(3) {
                let count = solutions(&puzzle).count();
                assert_eq!(
                    Dp::default().count(&puzzle, &Budget::default()),
                    Ok(count.into()),
                    "{puzzle}"
                );
                listed += count;
            }
        }
    }
    assert!(listed > 100_000, "{listed}");
}
