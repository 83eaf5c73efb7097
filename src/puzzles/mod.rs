//! The two ready-made puzzles. They use the public API, as any other crate would.

pub(crate) mod grid;
pub mod sliding;
pub(crate) mod text;
pub mod toy;
