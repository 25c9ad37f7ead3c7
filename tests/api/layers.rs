//! Imports point down the table in `docs/internals/architecture.md`.

use std::{
    fs,
    path::{Path, PathBuf},
};

fn files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(path.extension().is_some_and(|extension| extension == "rs").then(|| path.into())),
    }
}

/// The first word of each path that starts at `crate::`.
fn imported(source: &str) -> Vec<&str> {
    let word = |text: &'_ str| text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
    let mut words = Vec::new();
    for rest in source.split("crate::").skip(1) {
        let mut depth = 0;
        for (place, character) in rest.char_indices() {
            depth += i32::from(character == '{') - i32::from(character == '}');
            if depth == 0 && place == 0 || depth == 1 && matches!(character, '{' | ',') {
                let path = rest[place..].trim_start_matches(['{', ',']).trim_start();
                words.push(&path[..word(path)]);
            }
            if depth == 0 {
                break;
            }
        }
    }
    words
}

#[test]
fn imports_point_down() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = fs::read_to_string(root.join("docs/internals/architecture.md")).unwrap();
    let first_cells = page.lines().filter(|line| line.starts_with("| `")).map(|line| line.split('|').nth(1).unwrap());
    let layers: Vec<Vec<&str>> = first_cells.map(|cell| cell.split('`').skip(1).step_by(2).collect()).collect();
    let depth = |module: &str| {
        layers
            .iter()
            .position(|layer| layer.iter().any(|name| name.trim_end_matches('/').trim_end_matches(".rs") == module))
    };
    let mut upward = Vec::new();
    for entry in fs::read_dir(root.join("src")).unwrap().map(|entry| entry.unwrap().path()) {
        let module = entry.file_stem().unwrap().to_str().unwrap();
        if matches!(module, "lib" | "main") {
            continue;
        }
        let own = depth(module).unwrap_or_else(|| panic!("the table lacks {module}"));
        for file in files(&entry) {
            let source = fs::read_to_string(&file).unwrap();
            let above = imported(&source).into_iter().filter(|other| depth(other).is_some_and(|other| other < own));
            upward.extend(above.map(|other| format!("{} uses {other}", file.display())));
        }
    }
    assert_eq!(upward, [""; 0]);
    assert_eq!(imported("use crate::{a::{b, c}, d}; crate::e::f()"), ["a", "d", "e"]);
}
