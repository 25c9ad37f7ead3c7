use crate::harness::case::Case;

pub fn cases() -> Vec<Case> {
    Vec::new()
}
