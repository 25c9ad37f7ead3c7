//! Writes exported resources in an order that works, leaving out as little of each as it must.

use std::collections::{BTreeMap, BTreeSet};

use super::{
    Report,
    body::{self, collect_ids},
    row::Row,
};
use crate::{
    azure::{ArmResult, ResourceId},
    cloud::Transaction,
    engine::adoption,
    progress,
    scenario::{change, ensure_group_at},
};

/// Each pass writes the resources whose references the last one made. Real chains are far shorter.
const MOST_PASSES: usize = 100;

/// Which references a write goes without. They come back when the resource is aligned with its export.
#[derive(Clone, Copy, PartialEq)]
enum Without {
    Nothing,
    /// Those that leave the export.
    Outside,
    /// Also those that are not there yet, as when two networks are peered.
    Absent,
}

/// Which resources a pass writes.
#[derive(Clone, Copy)]
enum Those {
    WithoutNodes,
    /// Nodes take the first free addresses, so they come after the resources that have addresses of their own.
    WithNodes,
    /// Peered networks wait for each other, and nearly all else waits for them.
    Networks,
}

impl Those {
    fn include(self, row: &Row) -> bool {
        let has_nodes = ["managedClusters", "virtualMachineScaleSets"].iter().any(|kind| row.id.root().is_kind(kind));
        match self {
            Self::WithoutNodes => !has_nodes,
            Self::WithNodes => has_nodes,
            Self::Networks => row.id.is_kind("virtualNetworks"),
        }
    }
}

/// Each with whether a child that has such a reference goes too, as a peering must.
const ATTEMPTS: [(Those, Without, bool); 9] = [
    (Those::WithoutNodes, Without::Nothing, false),
    (Those::WithoutNodes, Without::Outside, false),
    (Those::WithoutNodes, Without::Outside, true),
    (Those::Networks, Without::Absent, true),
    (Those::WithNodes, Without::Nothing, false),
    (Those::WithNodes, Without::Outside, false),
    (Those::WithoutNodes, Without::Absent, false),
    (Those::WithoutNodes, Without::Absent, true),
    (Those::WithNodes, Without::Absent, false),
];

pub fn write_all(
    tx: &mut Transaction<'_>,
    mut unwritten: Vec<&Row>,
    rows: &BTreeMap<ResourceId, Row>,
    report: &mut Report,
) {
    let (mut reasons, mut attempt) = (BTreeMap::new(), 0);
    let (total, bar) = (unwritten.len(), progress::counting(unwritten.len(), "resources"));
    for _ in 0..MOST_PASSES {
        let before = unwritten.len();
        bar.set_position((total - before) as u64);
        match ATTEMPTS.get(attempt) {
            Some(&(those, without, drops_children)) => unwritten.retain(|row| {
                if !those.include(row) {
                    return true;
                }
                let is_dropped = |id: &ResourceId| {
                    let is_meant =
                        without == Without::Absent || without == Without::Outside && !rows.contains_key(&id.root());
                    is_meant && tx.store().find(id).is_none()
                };
                let body = body::of(row, &is_dropped, drops_children);
                let written =
                    tx.attempt(|tx| ensure_group(tx, row, rows).and_then(|()| change(tx, "PUT", &row.id, None, &body)));
                let Err(refusal) = written else {
                    bar.inc(1);
                    return false;
                };
                // The refusal of the whole resource names the cause, and those of the others only what was left out.
                reasons.extend((without == Without::Nothing).then(|| (&row.id, refusal.explained())));
                true
            }),
            // What waits for one of these may still be written once that is stored.
            None => {
                let waited_for = BTreeSet::from_iter(unwritten.iter().map(|row| &row.id));
                let is_stuck = |row: &mut &Row| {
                    let mut targets = BTreeSet::from_iter(row.id.is_nested().then(|| row.id.root()));
                    collect_ids(&row.document, &mut targets);
                    targets.iter().map(ResourceId::root).all(|target| target == row.id || !waited_for.contains(&target))
                };
                for row in Vec::from_iter(unwritten.extract_if(.., is_stuck)) {
                    store(tx, row, rows, reasons.remove(&row.id), report);
                }
            }
        }
        attempt = if unwritten.len() < before { 0 } else { attempt + 1 };
        if unwritten.is_empty() || attempt > ATTEMPTS.len() {
            break;
        }
    }
    unwritten.into_iter().for_each(|row| store(tx, row, rows, reasons.remove(&row.id), report));
}

/// Past its model, which has refused it for this reason.
fn store(
    tx: &mut Transaction<'_>,
    row: &Row,
    rows: &BTreeMap<ResourceId, Row>,
    reason: Option<String>,
    report: &mut Report,
) {
    let has_place =
        ensure_group(tx, row, rows).is_ok() && (!row.id.is_nested() || tx.store().get(&row.id.root()).is_some());
    if has_place && tx.store().find(&row.id).is_none() {
        adoption::insert_as_it_is(tx, &row.id, row.location.clone(), row.document.clone());
    }
    let remark = (row.id.clone(), reason.unwrap_or_default());
    match (has_place, row.id.subscription()) {
        // Azure's own definitions are only ever read.
        (true, None) => {}
        (true, Some(_)) => report.unmodelled.push(remark),
        (false, _) => report.left_out.push(remark),
    }
}

/// A group that the export lacks is put where its first resource is.
fn ensure_group(tx: &mut Transaction<'_>, row: &Row, rows: &BTreeMap<ResourceId, Row>) -> ArmResult<()> {
    let Some(group) = row.id.group_id().filter(|group| *group != row.id && tx.store().get(group).is_none()) else {
        return Ok(());
    };
    let regions = tx.profile.group_regions();
    let told = [rows.get(&group), Some(row)]
        .into_iter()
        .flatten()
        .filter_map(|own| own.location.as_ref())
        .find(|own| regions.contains(own));
    ensure_group_at(tx, &group, told.unwrap_or(tx.profile.home_region())).map(drop)
}
