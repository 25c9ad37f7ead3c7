//! `cargo xtask schemas [FOLDER]` generates the table of Azure's schemas, and `cargo xtask operations` that of their
//! statuses. See `docs/reference/schemas.md` and `docs/reference/behaviours.md`.

mod assembly;
mod bicep;
mod graph;
mod packages;
mod table;

use std::{
    env, fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};

use self::{bicep::Origin, table::Table};

fn main() -> Result<()> {
    let arguments = Vec::from_iter(env::args().skip(1));
    match &arguments[..] {
        [task] if task == "schemas" => generate_schemas(None),
        [task, folder] if task == "schemas" => generate_schemas(Some(folder.as_ref())),
        [task] if task == "operations" => packages::write_operations(root()?),
        _ => bail!("usage: cargo xtask schemas [FOLDER of newer Bicep types] | cargo xtask operations"),
    }
}

fn root() -> Result<&'static Path> {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().context("xtask lies in the checkout")
}

/// Where two sources have the same api-version of a type, the first one wins.
fn generate_schemas(newer_types: Option<&Path>) -> Result<()> {
    let root = root()?;
    let (downloads, mut table) = (root.join("target/xtask"), Table::default());
    if let Some(folder) = newer_types {
        add_folder(&mut table, folder, Origin::Bicep)?;
    }
    let assembly = fs::read(packages::bicep_types(&downloads)?)?;
    for resource in assembly::resources(&assembly)? {
        let inflated = miniz_oxide::inflate::decompress_to_vec(resource).ok().context("a resource is not deflated")?;
        // The one that is not a list is an index of the others.
        if inflated.starts_with(b"[") {
            bicep::read(&inflated, Origin::Bicep, &mut table)?;
        }
    }
    add_folder(&mut table, &packages::wheel_types(root, &downloads)?, Origin::Wheel)?;
    table.correct(include_str!("../corrections.tsv"))?;
    table.write(&root.join("profiles/catalogue"))
}

fn add_folder(table: &mut Table, folder: &Path, origin: Origin) -> Result<()> {
    let files = type_files(folder).with_context(|| folder.display().to_string())?;
    ensure!(!files.is_empty(), "{} holds no types.json", folder.display());
    files
        .iter()
        .try_for_each(|path| bicep::read(&fs::read(path)?, origin, table).with_context(|| path.display().to_string()))
}

/// In order, so that the table is the same on every machine.
fn type_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder)? {
        match entry?.path() {
            path if path.is_dir() => found.extend(type_files(&path)?),
            path if path.ends_with("types.json") => found.push(path),
            _ => {}
        }
    }
    found.sort();
    Ok(found)
}
