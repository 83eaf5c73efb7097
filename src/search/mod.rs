//! What users call.

pub(crate) mod functions;
pub(crate) mod searcher;
