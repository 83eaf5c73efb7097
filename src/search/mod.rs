//! What users call: the free functions, `Searcher`, and the searches that are values.

pub(crate) mod engines;
pub(crate) mod functions;
mod methods;
pub(crate) mod reach;
pub(crate) mod run;
pub(crate) mod searcher;
pub(crate) mod solutions;
mod tables;
