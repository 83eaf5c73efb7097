//! Cost tables that are built once, and kept in a folder.

use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::Result;
use puzzle_search::{CostTable, Enumerable, Searcher, TableError};

use crate::common::{Args, note};
use crate::progress;

pub struct TableFolder(Option<PathBuf>);

impl TableFolder {
    /// The folder that `--tables` names, or else one in the user's cache.
    pub fn from_args(args: &Args) -> Result<Self> {
        let default = || Some(dirs::cache_dir()?.join("puzzle-search"));
        Ok(Self(args.option("tables")?.or_else(default)))
    }

    /// The table of `problem` that was saved under `name`. If that fails, it is built and saved.
    pub fn table(
        &self,
        name: &str,
        problem: &(impl Enumerable<Cost: TryInto<u8>> + Sync),
    ) -> Result<CostTable> {
        let build = || {
            let bar = progress::expansions(&format!("building {name}"), problem.state_count());
            Searcher::new().on_progress(bar).par_cost_table(problem)
        };
        let Some(folder) = &self.0 else {
            note(format_args!("there is no cache folder to keep {name} in; try --tables"));
            return Ok(build()?);
        };
        let path = folder.join(name).with_extension("table");
        match CostTable::load(&path, problem) {
            Ok(table) => return Ok(table),
            Err(TableError::Io(error)) if error.kind() == ErrorKind::NotFound => {
                note(format_args!("building {}, once", path.display()));
            }
            Err(error) => note(format_args!("rebuilding {}: {error}", path.display())),
        }
        let table = build()?;
        if let Err(error) =
            fs::create_dir_all(folder).map_err(TableError::from).and_then(|()| table.save(&path))
        {
            note(format_args!("cannot save {}: {error}", path.display()));
        }
        Ok(table)
    }
}
