//! A cube as the colours of its 54 stickers, face by face in the order URFDLB.

use std::array::from_fn;
use std::io::{self, Write};

use anyhow::{Context, Result, bail, ensure};

use crate::geometry::{NORMALS, Place, STICKERS, Stickers, Vector, dot, rotated};
use crate::turn::FACES;

/// The cube as it is held: each sticker belongs to the face whose centre has its colour.
pub fn cube(colours: &[char]) -> Result<Stickers> {
    ensure!(colours.len() == STICKERS, "expected 54 facelets, found {}", colours.len());
    for colour in colours {
        let count = colours.iter().filter(|&other| other == colour).count();
        ensure!(count == 9, "expected 9 facelets of each colour, found {count} of {colour}");
    }
    let centres: [char; 6] = from_fn(|face| colours[9 * face + 4]);
    let mut normals = Vec::new();
    for colour in colours {
        let face = centres.iter().position(|centre| centre == colour);
        normals.push(
            NORMALS[face
                .with_context(|| format!("expected six different centres, found no {colour}"))?],
        );
    }

    let mut homes = Vec::new();
    for place in Place::all() {
        let sides = Vec::from_iter((0..STICKERS).filter(|&at| Place::new(at).piece == place.piece));
        let piece = from_fn(|axis| sides.iter().map(|&at| normals[at][axis]).sum());
        let home = Place { piece, facing: normals[homes.len()] };
        // A corner whose colours run the other way round is a mirror image.
        let is_mirrored =
            handedness(&sides, |at| normals[at]) != handedness(&sides, |at| NORMALS[at / 9]);
        let name = String::from_iter(sides.iter().map(|&at| colours[at]));
        if home.sides() != place.sides() || home.number() == STICKERS || is_mirrored {
            let faces = String::from_iter(sides.iter().map(|&at| &FACES[at / 9..][..1]));
            bail!("the facelets {name}, at {faces}, are no piece of a cube");
        }
        ensure!(!homes.contains(&home), "the facelets show the piece {name} twice");
        homes.push(home);
    }
    Ok(Stickers(from_fn(|at| homes[at].number() as u8)).inverse())
}

fn handedness(sides: &[usize], normal: impl Fn(usize) -> Vector) -> Option<i8> {
    let &[a, b, c] = sides else { return None };
    Some(dot(rotated(normal(a), normal(b)), normal(c)))
}

pub fn letters(cube: Stickers) -> [char; STICKERS] {
    cube.colours().map(|face| FACES.as_bytes()[usize::from(face)].into())
}

/// Draws the cube unfolded.
pub fn draw(out: &mut dyn Write, caption: &str, cube: Stickers) -> io::Result<()> {
    let letters = letters(cube);
    crate::common::draw(out, caption, (9, 12), |row, column| {
        let face = FACES.find(char::from([b" U  ", b"LFRB", b" D  "][row / 3][column / 3]));
        face.map_or(' ', |face| letters[9 * face + 3 * (row % 3) + column % 3])
    })
}
