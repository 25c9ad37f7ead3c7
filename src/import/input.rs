//! A file or standard input, read as it comes.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Cursor, Read},
    path::Path,
};

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::progress;

/// How much is looked at to tell what kind of file it is.
const HEAD: usize = 256 << 10;
/// The most that one line, or one item of a JSON list, may hold.
pub const LARGEST_PIECE: usize = 64 << 20;

pub struct Input {
    pub name: String,
    /// How it starts.
    pub head: String,
    /// Whether the head is all of it.
    pub is_short: bool,
    /// All of it, as UTF-8.
    pub(super) reader: BufReader<Box<dyn Read>>,
}

impl Input {
    /// `-` is standard input.
    pub fn open(path: &Path) -> Result<Self> {
        if path.as_os_str() == "-" {
            return Self::new("standard input", io::stdin());
        }
        let name = path.display().to_string();
        Self::new(&name, progress::reading(File::open(path).with_context(|| format!("cannot read {name}"))?))
    }

    pub fn new(name: &str, bytes: impl Read + 'static) -> Result<Self> {
        let mut decoded = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        let mut head = Vec::new();
        (&mut decoded).take(HEAD as u64 + 1).read_to_end(&mut head).with_context(|| format!("cannot read {name}"))?;
        let is_short = head.len() <= HEAD;
        head.drain(..warnings_before_json(&head));
        Ok(Self {
            name: name.into(),
            head: String::from_utf8_lossy(&head).into(),
            is_short,
            reader: BufReader::with_capacity(1 << 16, Box::new(Cursor::new(head).chain(decoded))),
        })
    }

    /// The text of one that is no log, and so is read whole.
    pub fn whole(&self) -> Result<&str> {
        ensure!(
            self.is_short,
            "it is no log that armlet reads, and is larger than {} KiB; paste the error alone",
            HEAD >> 10
        );
        Ok(&self.head)
    }

    /// Without their ends. A log may quote a binary body, so bytes that are not text are replaced.
    pub(super) fn each_line(mut self, mut take: impl FnMut(&str) -> Result<()>) -> Result<()> {
        let mut line = Vec::new();
        for number in 1_u64.. {
            line.clear();
            if (&mut self.reader).take(LARGEST_PIECE as u64 + 1).read_until(b'\n', &mut line)? == 0 {
                break;
            }
            ensure!(line.len() <= LARGEST_PIECE, "line {number} is larger than {} MiB", LARGEST_PIECE >> 20);
            take(String::from_utf8_lossy(&line).trim_end_matches(['\r', '\n']))?;
        }
        Ok(())
    }
}

/// The length of the warnings that az has put before its JSON, if both went to one file.
fn warnings_before_json(head: &[u8]) -> usize {
    let lines = head.split_inclusive(|byte| *byte == b'\n');
    let length = lines.take_while(|line| line.starts_with(b"WARNING: ")).map(<[u8]>::len).sum();
    if matches!(head.get(length), Some(b'[' | b'{')) { length } else { 0 }
}
