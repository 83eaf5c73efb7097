//! Replacing a file in one step, so that no crash or other writer can leave a part of one.

use std::fs::{self, DirEntry, File};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind};
use std::path::{self, Path};

/// Ends the name of a file that is still being written. Its writer locks it before the first byte.
const DRAFT_SUFFIX: &str = ".puzzle-search.tmp";

/// Has `write` fill a draft, which then takes the place of the file that `path` leads to.
pub(super) fn replace<E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&File) -> Result<(), E>,
) -> Result<(), E> {
    // This refuses a loop of links too, so that following them below comes to an end.
    let permissions = match fs::metadata(path) {
        Ok(old) if old.is_file() => Some(old.permissions()),
        Ok(_) => return Err(io::Error::new(ErrorKind::InvalidInput, "not a regular file").into()),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error.into()),
    };
    // `canonicalize` would refuse a link whose target is yet to be written.
    let mut path = path::absolute(path)?;
    while let Ok(target) = fs::read_link(&path) {
        path = path.parent().unwrap_or(&path).join(target);
    }
    for entry in fs::read_dir(path.with_file_name("")).into_iter().flatten().flatten() {
        let _ = remove_if_abandoned(&entry);
    }
    let draft =
        path.with_file_name(format!(".{:016x}{DRAFT_SUFFIX}", RandomState::new().hash_one(&path)));
    let file = File::create_new(&draft)?;
    // Some file systems have neither. Without locks, no draft counts as abandoned.
    let _ = file.lock();
    let _ = permissions.map(|permissions| file.set_permissions(permissions));
    let written = write(&file).and_then(|()| Ok(file.sync_all()?));
    written.and_then(|()| Ok(fs::rename(&draft, path)?)).inspect_err(|_| {
        let _ = fs::remove_file(&draft);
    })
}

/// A draft that has bytes but no lock has lost its writer.
fn remove_if_abandoned(entry: &DirEntry) -> io::Result<()> {
    if entry.file_name().to_string_lossy().ends_with(DRAFT_SUFFIX) && entry.metadata()?.len() > 0 {
        File::open(entry.path())?.try_lock_shared()?;
        fs::remove_file(entry.path())?;
    }
    Ok(())
}
