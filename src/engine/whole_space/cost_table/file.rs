//! Saving and loading a cost table.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use super::fingerprint::fingerprint;
use super::replace::replace;
use super::table::CostTable;
use crate::limits::Meter;
use crate::model::Enumerable;

const MAGIC: [u8; 8] = *b"PZSCOSTS";
const VERSION: u32 = 2;

/// Costs are read this many at a time, so that they are still in the cache for their checksum.
const READ_AT_ONCE: usize = 1 << 18;

/// Why a [`CostTable`] could not be saved or loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TableError {
    /// The file could not be read or written, or there was no memory to hold or check the table.
    #[error(transparent)]
    Io(#[from] io::Error),

    /// The file does not begin as a saved table does.
    #[error("this is not a saved cost table")]
    NotATable,

    /// The file has a format that this version of the crate does not know.
    #[error(
        "the table has format version {version}, but only versions up to {VERSION} can be read"
    )]
    UnknownVersion {
        /// The version in the file.
        version: u32,
    },

    /// The file ends before its table does.
    #[error("the table is truncated")]
    Truncated,

    /// A checksum does not match, or there is more in the file than its table.
    #[error("the table is damaged: its checksum or its length does not match")]
    Damaged,

    /// The table was built for a problem with another [`state_count`](crate::Indexed::state_count).
    #[error("the table is for another problem: it has {saved} states, and this one has {expected}")]
    OtherSize {
        /// The length of the saved table.
        saved: u64,
        /// The problem's count.
        expected: usize,
    },

    /// The table was built for a problem of the same size with other starts, moves or costs.
    #[error("the table is for another problem: its starts, moves or costs differ")]
    OtherProblem,
}

/// # Saving and loading
///
/// A stale table would give wrong optima without a sign, so every load checks it against the problem.
/// First comes a fingerprint of all the starts, and of the moves of a thousand or so states along
/// seeded walks, which catches a change to the rules. The rest depends on how many states the table
/// has costs for:
///
/// | States | The check | A stale table is refused |
/// |---|---|---|
/// | Up to a million | Expands each state once, so it takes about as long as building | Always, if any cost would differ |
/// | More | Expands about 92,000, spread evenly | With a probability of 99.99%, if the moves of one state in 10,000 have changed |
/// | More, saved in format 1 | Only the fingerprint; build the table again to get the sample | If the walks meet a change |
///
/// **Past a million states, a change to only a few of them is usually missed.** If so large a problem
/// depends on a level or a map, put a version or a hash of that in the file's name. At any size, a
/// table may be refused for changed moves that leave its costs as they were.
///
/// Once the fingerprint has matched, loading calls [`state_at`](Enumerable::state_at) for indices that
/// the table has costs for. Past a million states, a changed problem may no longer reach all of those.
///
/// The format is the same on every platform, and later versions of the crate will read it. Numbers
/// are little-endian, and checksums are CRC-32.
///
/// | Bytes | Contents |
/// |---|---|
/// | 8 | `PZSCOSTS` |
/// | 4 | The format version: 2 if there is a digest, and otherwise 1 |
/// | 8 | The number of costs |
/// | 8 | The fingerprint |
/// | 8 or none | The digest of the sampled moves, for a table of over a million states |
/// | 4 | The checksum of the bytes above |
/// | 1 each | The costs, as [`as_bytes`](Self::as_bytes) gives them |
/// | 4 | The checksum of the costs |
///
/// ```
/// use puzzle_search::{Adapt, CostTable, cost_table, unit_problem};
///
/// // A clock whose hand moves on by one hour or by five.
/// let clock = unit_problem(0_usize, |&hour| [(hour + 1) % 12, (hour + 5) % 12], |_| false)
///     .with_index(12, |&hour| hour)
///     .with_state_at(|hour| hour);
/// let (table, mut bytes) = (cost_table(&clock)?, Vec::new());
/// table.write_to(&mut bytes)?;
/// assert_eq!(CostTable::read_from(&bytes[..], &clock)?, table);
/// assert!(CostTable::read_from(&bytes[..], &clock.with_starts([3])).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl CostTable {
    /// Saves the table as the file `path`, whose folder must exist.
    ///
    /// It is written under a temporary name and then renamed, so a crash leaves the old file whole,
    /// and of several saves at once the last one wins. A symbolic link is followed, even if its target
    /// does not exist yet. The file keeps its permissions, but other hard links keep the old table.
    ///
    /// A save that is killed leaves a hidden file whose name ends in `.puzzle-search.tmp`. The next
    /// save to that folder removes it, unless it is empty or the file system has no locks.
    ///
    /// # Errors
    ///
    /// [`TableError::Io`], also if `path` leads to anything but a regular file. For a pipe or a
    /// device, use [`write_to`](Self::write_to).
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), TableError> {
        replace(path.as_ref(), |file| self.write_to(file))
    }

    /// Loads the table that was saved as `path`, if it passes the
    /// [checks](Self#saving-and-loading) against `problem`.
    ///
    /// # Errors
    ///
    /// Any [`TableError`]. The usual answer to each is to build the table again.
    pub fn load<P: Enumerable<Cost: TryInto<u8>>>(
        path: impl AsRef<Path>,
        problem: &P,
    ) -> Result<Self, TableError> {
        let mut file = File::open(path)?;
        let table = Self::read_from(&mut file, problem)?;
        (file.read(&mut [0])? == 0).then_some(table).ok_or(TableError::Damaged)
    }

    /// Writes what [`save`](Self::save) does to any stream.
    ///
    /// # Errors
    ///
    /// [`TableError::Io`].
    pub fn write_to(&self, mut writer: impl Write) -> Result<(), TableError> {
        let header = header(self.costs.len() as u64, self.fingerprint, self.digest);
        for part in [&header, &self.costs] {
            writer.write_all(part)?;
            writer.write_all(&crc32fast::hash(part).to_le_bytes())?;
        }
        Ok(writer.flush()?)
    }

    /// Reads a table from any stream, as [`load`](Self::load) does, and no byte past its end.
    ///
    /// # Errors
    ///
    /// Any [`TableError`].
    pub fn read_from<P: Enumerable<Cost: TryInto<u8>>>(
        mut reader: impl Read,
        problem: &P,
    ) -> Result<Self, TableError> {
        let (len, saved_print, digest) = read_header(&mut reader)?;
        let expected = problem.state_count();
        (len == expected as u64).ok_or(TableError::OtherSize { saved: len, expected })?;

        let meter = &mut Meter::unlimited();
        let no_memory = |error| io::Error::new(io::ErrorKind::OutOfMemory, error);
        let fingerprint = fingerprint(problem, meter).map_err(no_memory)?;
        (fingerprint == saved_print).ok_or(TableError::OtherProblem)?;

        let table = Self { costs: read_costs(&mut reader, expected)?, fingerprint, digest };
        table.holds_for(problem, meter).map_err(no_memory)?.ok_or(TableError::OtherProblem)?;
        Ok(table)
    }
}

fn header(len: u64, fingerprint: u64, digest: Option<u64>) -> Vec<u8> {
    let version = if digest.is_some() { VERSION } else { 1 };
    let numbers = [len, fingerprint].into_iter().chain(digest).flat_map(u64::to_le_bytes);
    MAGIC.into_iter().chain(version.to_le_bytes()).chain(numbers).collect()
}

/// The number of costs, the fingerprint and the digest.
fn read_header(reader: &mut dyn Read) -> Result<(u64, u64, Option<u64>), TableError> {
    (read_array(reader)? == MAGIC).ok_or(TableError::NotATable)?;
    let version = u32::from_le_bytes(read_array(reader)?);
    (1..=VERSION).contains(&version).ok_or(TableError::UnknownVersion { version })?;
    let mut number = || read_array(reader).map(u64::from_le_bytes);
    let (len, fingerprint) = (number()?, number()?);
    let digest = (version > 1).then(number).transpose()?;
    check(reader, crc32fast::hash(&header(len, fingerprint, digest)))?;
    Ok((len, fingerprint, digest))
}

/// Memory grows with the bytes that arrive, so a false length takes none.
fn read_costs(reader: &mut dyn Read, len: usize) -> Result<Vec<u8>, TableError> {
    let (mut costs, mut checksum) = (Vec::new(), crc32fast::Hasher::new());
    while costs.len() < len {
        let (first, left) = (costs.len(), len - costs.len());
        let wanted = left.min(READ_AT_ONCE).min(first.max(4096));
        if costs.capacity() - first < wanted {
            costs.try_reserve_exact(left.min(first.max(wanted))).map_err(io::Error::from)?;
        }
        costs.resize(first + wanted, 0);
        read_exact(reader, &mut costs[first..])?;
        checksum.update(&costs[first..]);
    }
    check(reader, checksum.finalize()).map(|()| costs)
}

/// Reads a checksum, which has to be `expected`.
fn check(reader: &mut dyn Read, expected: u32) -> Result<(), TableError> {
    (read_array(reader)? == expected.to_le_bytes()).ok_or(TableError::Damaged)
}

fn read_array<const LEN: usize>(reader: &mut dyn Read) -> Result<[u8; LEN], TableError> {
    let mut bytes = [0; LEN];
    read_exact(reader, &mut bytes).map(|()| bytes)
}

fn read_exact(reader: &mut dyn Read, bytes: &mut [u8]) -> Result<(), TableError> {
    reader.read_exact(bytes).map_err(|error| match error.kind() {
        io::ErrorKind::UnexpectedEof => TableError::Truncated,
        _ => TableError::Io(error),
    })
}
