//! Reads a journal's file, one entry at a time.

use std::{
    fs::File,
    io::{BufRead, BufReader},
    path::Path,
};

use anyhow::{Context, Result, bail, ensure};

use super::{
    Entry, FORMAT,
    payload::{DEEPEST, no_deeper_than},
};
use crate::{progress, text::warn};

/// Several times what the largest body can become.
const LONGEST_LINE: usize = 64 << 20;

/// The last line may be cut short, as after a crash.
pub struct Reader {
    name: String,
    file: Box<dyn BufRead>,
    /// For UTF-8, or whatever a byte-order mark announces.
    decoder: encoding_rs::Decoder,
    /// What has been decoded, and how much of it has been taken.
    text: String,
    taken: usize,
    line_number: u64,
    has_entries: bool,
    is_quiet: bool,
}

/// All of a journal that is known to be short.
pub fn read(path: &Path) -> Result<Vec<Entry>> {
    Reader::open(path)?.collect()
}

impl Reader {
    pub fn open(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let file = progress::reading(File::open(path).with_context(|| name.clone())?);
        Ok(Self::new(&name, BufReader::with_capacity(1 << 16, file)))
    }

    pub fn new(name: &str, file: impl BufRead + 'static) -> Self {
        Self {
            name: name.into(),
            file: Box::new(file),
            decoder: encoding_rs::UTF_8.new_decoder(),
            text: String::new(),
            taken: 0,
            line_number: 0,
            has_entries: false,
            is_quiet: false,
        }
    }

    /// Without a warning of a last line that is cut short, for a file that will be read again.
    pub fn quietly(self) -> Self {
        Self { is_quiet: true, ..self }
    }

    fn place(&self) -> String {
        format!("{}, line {}", self.name, self.line_number)
    }

    /// The length of the line at `taken`, with its line feed. 0 at the end of the file.
    fn next_line(&mut self) -> Result<usize> {
        let (name, mut searched) = (&self.name, 0);
        self.line_number += 1;
        loop {
            if let Some(end) = self.text[self.taken + searched..].find('\n') {
                return Ok(searched + end + 1);
            }
            self.text.drain(..std::mem::take(&mut self.taken));
            searched = self.text.len();
            ensure!(searched <= LONGEST_LINE, "{}: the line is larger than {} MiB", self.place(), LONGEST_LINE >> 20);
            let bytes = self.file.fill_buf().with_context(|| name.clone())?;
            if bytes.is_empty() {
                return Ok(searched);
            }
            self.text.reserve(self.decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default());
            let (_, read, is_malformed) = self.decoder.decode_to_string(bytes, &mut self.text, false);
            ensure!(!is_malformed, "{name}: the file is not UTF-8 text; save it as UTF-8");
            self.file.consume(read);
        }
    }

    fn next_entry(&mut self) -> Result<Option<Entry>> {
        while let length @ 1.. = self.next_line()? {
            let line = &self.text[self.taken..][..length];
            self.taken += length;
            if line.trim().is_empty() {
                continue;
            }
            // An earlier armlet wrote bodies of any depth.
            let cut = |_| serde_json::from_slice(&no_deeper_than(DEEPEST + 1, line.as_bytes()));
            match serde_json::from_str::<Entry>(line).or_else(cut) {
                Ok(entry) if entry.version == FORMAT => {
                    self.has_entries = true;
                    return Ok(Some(entry));
                }
                Ok(Entry { version: 0, .. }) => {
                    bail!("{}: this is no journal entry, since it has no `version`", self.place())
                }
                Ok(entry) => {
                    bail!("{}: this armlet reads journal format {FORMAT}, not {}", self.place(), entry.version)
                }
                Err(error) if error.is_eof() && !line.ends_with('\n') && self.has_entries => {
                    if !self.is_quiet {
                        warn(&format!("{}: the last entry is cut short, and is left out", self.place()));
                    }
                }
                Err(error) => {
                    bail!("{}: this is no journal entry ({error}); a journal has one JSON object a line", self.place())
                }
            }
        }
        Ok(None)
    }
}

impl Iterator for Reader {
    type Item = Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_entry().transpose()
    }
}
