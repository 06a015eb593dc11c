//! The photographs in `photos`, as puzzles.

use std::fs::File;
use std::path::{Path, PathBuf};

use shtirlits_puzzles::floyd_steinberg;
use solver_suite::{Armies, MAX_ARMY, Puzzle, Shape};

/// One of the files in `photos`.
#[derive(Clone, Copy)]
pub struct Photo {
    file: &'static str,
    rows: usize,
    columns: usize,
}

/// All the photographs.
pub const PHOTOS: [Photo; 5] = [
    Photo { file: "brick.png", rows: 512, columns: 512 },
    Photo { file: "camera.png", rows: 512, columns: 512 },
    Photo { file: "chelsea.png", rows: 300, columns: 451 },
    Photo { file: "grass.png", rows: 512, columns: 512 },
    Photo { file: "rocket.jpg", rows: 427, columns: 640 },
];

impl Photo {
    /// The file's name without its ending.
    pub fn name(self) -> &'static str {
        self.file.split('.').next().unwrap_or(self.file)
    }

    /// Where the file is.
    pub fn path(self) -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join("photos").join(self.file)
    }

    fn shape(self) -> Shape {
        Shape::new(self.rows, self.columns).expect("the size is within the limit")
    }

    /// The puzzle that `shtirlits gen --picture` makes of it.
    pub fn puzzle(self) -> Puzzle {
        Puzzle::from(&self.armies())
    }

    /// The puzzle of its greys, dithered to armies from 0 to `top`.
    pub fn dithered(self, top: u8) -> Puzzle {
        let file = File::open(self.path()).expect("the photograph exists");
        let greys = shtirlits_pictures::read_grey(file).expect("the photograph reads");
        let armies = floyd_steinberg(greys.as_raw(), self.columns, top);
        Puzzle::from(&Armies::new(self.rows, self.columns, armies).expect("the armies fit"))
    }

    /// The puzzle of its central square.
    pub fn centre(self, side: usize) -> Puzzle {
        let armies = self.armies();
        let top = (self.rows - side) / 2;
        let left = (self.columns - side) / 2;
        let rows = armies.values().chunks(self.columns).skip(top).take(side);
        let square: Vec<u8> = rows.flat_map(|row| &row[left..][..side]).copied().collect();
        Puzzle::from(&Armies::new(side, side, square).expect("the square fits"))
    }

    fn armies(self) -> Armies {
        let file = File::open(self.path()).expect("the photograph exists");
        let armies = shtirlits_pictures::read(file, MAX_ARMY).expect("the photograph reads");
        assert_eq!(armies.shape(), self.shape());
        armies
    }
}
