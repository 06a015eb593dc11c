//! Each rule against brute force and against its reason, on the centre of a 3×3 board.

use shtirlits_puzzles::Dice;

use super::{Rule, Why, block, border, clue, rank};
use crate::board::Board;
use crate::facts::{
    ABSENT, AT_LEAST, BELOW, COMPARISONS, Facts, Literal, Side, between, high, low,
};

const CAP: u8 = 3;

/// Some of the truth about some armies.
struct Scene {
    board: Board,
    centre: usize,
    known: Vec<Facts>,
}

/// All the facts of one cell.
fn truth(board: &Board, armies: &[u8], cell: usize) -> Facts {
    let compare = |side: Side| match armies[board.neighbour(cell, side)] > armies[cell] {
        true => side.larger(),
        false => side.not_larger(),
    };
    Side::ALL.map(compare).iter().sum::<Facts>() | between(armies[cell], armies[cell])
}

impl Scene {
    fn new(dice: &mut Dice) -> Self {
        let mut board = Board::new(3, 3);
        let armies: Vec<u8> = (0..board.len()).map(|_| dice.up_to(CAP)).collect();
        let centre = board.cell(1, 1);
        let mut known = vec![ABSENT; board.len()];
        for cell in (0..9).map(|cell| board.cell(cell / 3, cell % 3)) {
            let bounds = between(dice.up_to(armies[cell]), CAP - dice.up_to(CAP - armies[cell]));
            let comparisons = dice.below(16) as Facts * 0x1_0001;
            known[cell] = truth(&board, &armies, cell) & comparisons | bounds;
        }
        board.clues[centre] = (truth(&board, &armies, centre) & 0xf).count_ones() as u8;
        Self { board, centre, known }
    }

    /// The cells that a rule at the centre reads.
    fn cells(&self, rule: Rule) -> Vec<usize> {
        match rule {
            Rule::Clue | Rule::Rank => {
                [&[self.centre][..], &self.board.neighbours(self.centre)].concat()
            }
            Rule::Border(side) => vec![self.centre, self.board.neighbour(self.centre, side)],
            Rule::Block(corner) => self.board.block(self.centre, corner.into()).into(),
        }
    }

    fn follows(&self, rule: Rule) -> Facts {
        let own = self.known[self.centre];
        let clue = self.board.clues[self.centre];
        let around = self.board.neighbours(self.centre).map(|cell| self.known[cell]);
        match rule {
            Rule::Clue => clue::follows(clue, own),
            Rule::Border(side) => border::from_side(own, side, around[side as usize]),
            Rule::Rank => rank::follows(clue.into(), own, around),
            Rule::Block(corner) => {
                let cells = self.board.block(self.centre, corner.into());
                block::follows(cells.map(|cell| self.known[cell]))[usize::from(corner)]
            }
        }
    }

    /// What holds of the centre for all armies of the rule's cells that fit `premises`.
    fn entailed(&self, rule: Rule, premises: &[Literal]) -> Facts {
        let cells = self.cells(rule);
        let levels = usize::from(CAP) + 1;
        let mut armies = vec![0; self.board.len()];
        let mut common = !0;
        for number in 0..levels.pow(cells.len() as u32) {
            for (place, &cell) in (0..).zip(&cells) {
                armies[cell] = (number / levels.pow(place) % levels) as u8;
            }
            let own = truth(&self.board, &armies, self.centre);
            let meets_clue = (own & 0xf).count_ones() == self.board.clues[self.centre].into();
            let holds = |premise: &Literal| {
                truth(&self.board, &armies, premise.cell()) & premise.fact() != 0
            };
            if (meets_clue || !matches!(rule, Rule::Clue | Rule::Rank))
                && premises.iter().all(holds)
            {
                common &= own;
            }
        }
        common
    }

    /// Whether a literal speaks only of these cells.
    fn is_among(&self, literal: Literal, cells: &[usize]) -> bool {
        let sides = Side::ALL.into_iter().filter(|side| side.either() & literal.fact() != 0);
        let mut named =
            sides.map(|side| self.board.neighbour(literal.cell(), side)).chain([literal.cell()]);
        named.all(|cell| cells.contains(&cell))
    }

    fn known_among(&self, cells: &[usize]) -> Vec<Literal> {
        let all = cells.iter().flat_map(|&cell| Literal::each(cell, self.known[cell]));
        all.filter(|&literal| self.is_among(literal, cells)).collect()
    }
}

fn scenes(count: usize) -> impl Iterator<Item = Scene> {
    let mut dice = Dice::new(0);
    (0..count).map(move |_| Scene::new(&mut dice))
}

#[test]
fn every_fact_has_a_reason_that_is_known_and_implies_it() {
    let rules = [Rule::Clue, Rule::Rank].into_iter().chain(Side::ALL.map(Rule::Border));
    for rule in rules.chain((0..4).map(Rule::Block)) {
        let mut facts = 0;
        for scene in scenes(3000) {
            let news = scene.follows(rule) & !scene.known[scene.centre];
            for literal in Literal::each(scene.centre, news) {
                let mut reason = Vec::new();
                rule.reason(Why {
                    literal,
                    board: &scene.board,
                    known: |cell| scene.known[cell],
                    out: &mut reason,
                })
                .unwrap();
                let is_usable = |fact: &Literal| {
                    fact.holds(&scene.known) && scene.is_among(*fact, &scene.cells(rule))
                };
                assert!(reason.iter().all(is_usable), "{rule:?}");
                assert_ne!(
                    scene.entailed(rule, &reason) & literal.fact(),
                    0,
                    "{rule:?} {literal:?}"
                );
                facts += 1;
            }
        }
        assert!(facts > 50, "{rule:?} gave only {facts} facts");
    }
}

#[test]
fn a_reason_is_refused_where_the_rule_gives_nothing() {
    for rule in [Rule::Clue, Rule::Rank, Rule::Border(Side::Left), Rule::Block(2)] {
        for scene in scenes(2000) {
            let open = !scene.follows(rule) & !scene.known[scene.centre];
            let kinds = match rule {
                Rule::Clue => COMPARISONS,
                Rule::Rank => (AT_LEAST & between(CAP, CAP)) | (BELOW & between(0, 0)),
                Rule::Border(side) => side.either() | (AT_LEAST & between(CAP, CAP)),
                Rule::Block(_) => Side::Up.either() | Side::Right.either(),
            };
            for literal in Literal::each(scene.centre, open & kinds) {
                let known = |cell| scene.known[cell];
                let out = &mut Vec::new();
                let reason = rule.reason(Why { literal, board: &scene.board, known, out });
                assert!(reason.is_none(), "{rule:?} {literal:?}");
            }
        }
    }
}

#[test]
fn the_rank_rule_finds_the_bounds_that_brute_force_does() {
    let mut compared = 0;
    for mut scene in scenes(1000) {
        for facts in &mut scene.known {
            *facts &= !COMPARISONS;
        }
        scene.known[scene.centre] = between(0, CAP);
        let entailed = scene.entailed(Rule::Rank, &scene.known_among(&scene.cells(Rule::Rank)));
        let found = scene.known[scene.centre] | scene.follows(Rule::Rank);
        assert_eq!((low(found), high(found)), (low(entailed), high(entailed)));
        compared += usize::from(found != scene.known[scene.centre]);
    }
    assert!(compared > 500);
}

#[test]
fn the_border_rule_finds_all_that_brute_force_does() {
    for (mut scene, side) in scenes(4000).zip(Side::ALL.into_iter().cycle()) {
        let rule = Rule::Border(side);
        let centre = scene.centre;
        let entailed = scene.entailed(rule, &scene.known_among(&scene.cells(rule)));
        // Until nothing more follows, in either direction.
        for _ in 0..3 {
            scene.known[centre] |= scene.follows(rule);
            scene.centre = scene.board.neighbour(centre, side);
            let outward = scene.follows(Rule::Border(side.opposite()));
            scene.known[scene.centre] |= outward;
            scene.centre = centre;
        }
        let kinds = side.either() | AT_LEAST | BELOW;
        assert_eq!(scene.known[centre] & kinds, entailed & kinds);
    }
}
