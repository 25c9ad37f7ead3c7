//! Every exchange, in a bounded ring and optionally in a JSON Lines file.

mod arrival;
mod depth;
mod entry;
mod file;
mod packed;
mod payload;
mod reader;
mod summary;

use std::{
    borrow::Cow,
    collections::VecDeque,
    fs::File,
    path::Path,
    sync::{Arc, OnceLock},
};

use parking_lot::Mutex;

pub use self::{
    arrival::Arrival,
    depth::{Depth, Writes},
    entry::{Entry, FORMAT},
    payload::{Payload, Redaction},
    reader::{Reader, read},
    summary::{Total, summarise},
};
use self::{file::JournalFile, packed::Packed};
use super::{Cloud, Scope};
use crate::azure::secrets::Secrets;

const MOST_ENTRIES: usize = 10_000;
const MOST_BYTES: usize = 32 << 20;

#[derive(Default)]
pub struct Journal {
    ring: Mutex<Ring>,
    file: OnceLock<JournalFile>,
    secrets: Arc<Secrets>,
    /// The calls that deployments have made, until they are recorded. That cannot be done while the store is locked.
    queue: Mutex<Vec<Entry>>,
}

#[derive(Default)]
struct Ring {
    entries: VecDeque<Packed>,
    weight: usize,
    last_number: u64,
    forgotten: u64,
    writes: Writes,
}

impl Cloud {
    /// They outlast a reset, since a snapshot can bring back what holds them.
    pub fn secrets(&self) -> &Arc<Secrets> {
        &self.journal.secrets
    }
}

impl Journal {
    /// Also writes every entry to this file. `path` names it in messages.
    pub fn copy_to(&self, file: File, path: &Path) {
        self.file.get_or_init(|| JournalFile::start(file, path, self.secrets.clone()));
    }

    pub fn file(&self) -> Option<&JournalFile> {
        self.file.get()
    }

    /// Takes the secrets out of an entry's reason and warnings. Its bodies lose theirs when they are shown.
    pub fn redact_reason(&self, entry: &mut Entry) {
        for text in entry.why.iter_mut().chain(&mut entry.warnings) {
            if let Cow::Owned(redacted) = self.secrets.redact_text(text) {
                *text = redacted;
            }
        }
    }

    pub(super) fn enqueue(&self, entries: &mut Vec<Entry>) {
        self.queue.lock().append(entries);
    }

    pub fn take_queued(&self) -> Vec<Entry> {
        std::mem::take(&mut self.queue.lock())
    }

    /// Gives the entry its number.
    pub fn record(&self, entry: &mut Entry) {
        entry.version = FORMAT;
        self.redact_reason(entry);
        let mut packed = Packed::of(entry);
        let mut ring = self.ring.lock();
        ring.writes.observe(entry);
        ring.last_number += 1;
        (entry.number, packed.number) = (ring.last_number, ring.last_number);
        // Under the lock, so that the lines are in order.
        self.file().into_iter().for_each(|file| file.push(packed.clone()));
        ring.weight += packed.weight();
        ring.entries.push_back(packed);
        while (ring.entries.len() > MOST_ENTRIES || ring.weight > MOST_BYTES)
            && let Some(oldest) = ring.entries.pop_front()
        {
            ring.weight -= oldest.weight();
            ring.forgotten += 1;
        }
    }

    /// Those whose number is greater, oldest first. As in the file, their intents have no id.
    pub fn after(&self, number: u64) -> Vec<Arc<Entry>> {
        let ring = self.ring.lock();
        let packed =
            Vec::from_iter(ring.entries.range(ring.entries.partition_point(|own| own.number <= number)..).cloned());
        drop(ring);
        packed.into_iter().map(|packed| packed.unpack().redacted_by(&self.secrets).into()).collect()
    }

    /// How many entries the ring has dropped since the last reset.
    pub fn forgotten(&self) -> u64 {
        self.ring.lock().forgotten
    }

    /// Since the start, whatever the ring has dropped and however often it was reset.
    pub fn writes(&self) -> Writes {
        self.ring.lock().writes.clone()
    }

    /// The file keeps what it has.
    pub(super) fn clear(&self, scope: &Scope) {
        self.queue.lock().retain(|entry| !scope.has_call(&entry.intent));
        let mut ring = self.ring.lock();
        ring.entries.retain(|packed| !scope.has_owner(packed.owner()));
        ring.weight = ring.entries.iter().map(Packed::weight).sum();
        if *scope == Scope::Cloud {
            ring.forgotten = 0;
        }
    }
}
