//! The built-in files, each of which is parsed when one of its types is first called.

use std::sync::{LazyLock, OnceLock};

use foldhash::HashMap;

use super::{Behaviour, Template, record::File};

/// Each file's folder, path, types and content, as `build.rs` packs them.
type Packed = (&'static str, &'static str, &'static [&'static str], &'static [u8]);

static PACKED: &[Packed] = include!(concat!(env!("OUT_DIR"), "/behaviours.rs"));

pub struct Source {
    pub path: &'static str,
    /// In lower case.
    pub types: &'static [&'static str],
    content: &'static [u8],
    parsed: OnceLock<File>,
}

pub static SOURCES: LazyLock<Vec<Source>> = LazyLock::new(|| {
    let packed =
        PACKED.iter().map(|&(_, path, types, content)| Source { path, types, content, parsed: OnceLock::new() });
    #[cfg(debug_assertions)]
    if let Some(paths) = std::env::var_os("ARMLET_BEHAVIOURS") {
        let read = std::env::split_paths(&paths).map(|path| Source::read(path.display().to_string().leak()));
        return read.chain(packed).collect();
    }
    packed.collect()
});

impl Source {
    /// A test reads every file, so a released binary has none that is wrong.
    pub fn file(&self) -> &File {
        self.parsed.get_or_init(|| {
            let json = miniz_oxide::inflate::decompress_to_vec(self.content).expect("`build.rs` has packed it");
            serde_json::from_slice(&json).unwrap_or_else(|error| panic!("{}: {error}", self.path))
        })
    }

    /// Lets a contributor try a file without compiling.
    #[cfg(debug_assertions)]
    fn read(path: &'static str) -> Self {
        let text = std::fs::read_to_string(path).unwrap_or_else(|error| panic!("{path}: {error}"));
        let json: serde_json::Value = serde_saphyr::from_str(&text).unwrap_or_else(|error| panic!("{path}: {error}"));
        let file: File = serde_path_to_error::deserialize(json).unwrap_or_else(|error| panic!("{path}: {error}"));
        let looked_up = file.lookups.keys().filter_map(|key| Some(key.split_once(' ')?.1.trim_end_matches("/*")));
        let name = |kind: &str| &*format!("{}/{kind}", file.namespace).to_ascii_lowercase().leak();
        let types = Vec::from_iter(file.types.keys().map(String::as_str).chain(looked_up).map(name)).leak();
        Self { path, types, content: &[], parsed: file.into() }
    }
}

/// The files that name a type, and the type's name within its namespace.
fn naming(type_name: &str) -> (impl Iterator<Item = &'static File>, &str) {
    static BY_TYPE: LazyLock<HashMap<&str, Vec<&Source>>> = LazyLock::new(|| {
        let mut by_type = HashMap::<_, Vec<_>>::default();
        for source in SOURCES.iter() {
            source.types.iter().for_each(|name| by_type.entry(*name).or_default().push(source));
        }
        by_type
    });
    let sources = BY_TYPE.get(&*type_name.to_ascii_lowercase()).into_iter().flatten();
    (sources.map(|source| source.file()), type_name.split_once('/').unwrap_or_default().1)
}

pub fn behaviour_of(type_name: &str) -> Option<&'static Behaviour> {
    let (files, kind) = naming(type_name);
    files.flat_map(|file| &file.types).find(|(own, _)| own.eq_ignore_ascii_case(kind)).map(|(_, behaviour)| behaviour)
}

pub fn lookup_of(method: &str, type_name: &str, is_item: bool) -> Option<&'static Template> {
    let (files, kind) = naming(type_name);
    let is_wanted =
        |key: &str| key.eq_ignore_ascii_case(&format!("{method} {kind}{}", if is_item { "/*" } else { "" }));
    files.flat_map(|file| &file.lookups).find(|(key, _)| is_wanted(key)).map(|(_, answer)| answer)
}
