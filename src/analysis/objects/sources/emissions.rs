//! Counts the objects that a source adds in one period.

use std::cmp::Reverse;

use super::source::Source;
use crate::analysis::objects::names::Naming;
use crate::analysis::objects::tally::tally_objects;
use crate::base::error::{Error, Result};
use crate::base::task::Meter;

/// How many objects of each kind a period adds, the most common first. The list is empty if some cannot be counted, as
/// the cells of a wick cannot.
pub async fn emissions(meter: &Meter, source: &Source) -> Result<Vec<(Naming, usize)>> {
    match count_added(meter, source).await {
        Ok(added) => Ok(added.unwrap_or_default()),
        Err(Error::Limit(_)) => Ok(Vec::new()),
        Err(error) => Err(error),
    }
}

async fn count_added(meter: &Meter, source: &Source) -> Result<Option<Vec<(Naming, usize)>>> {
    let growing = || source.ends.iter().filter(|end| end.grows);
    if growing().any(|end| !end.is_whole_objects) {
        return Ok(None);
    }
    let left: Vec<_> = growing().map(|end| end.after.clone()).collect();
    let taken: Vec<_> = growing().map(|end| end.before.clone()).collect();

    // An object that only gets further from the source is taken from one place and left in another.
    let tallies = tally_objects(meter, &left).await?;
    let mut added: Vec<_> = tallies.into_iter().map(|tally| (tally.naming, tally.objects.len())).collect();
    for tally in tally_objects(meter, &taken).await? {
        let count = tally.objects.len();
        let same_kind = added.iter_mut().find(|(naming, number)| *naming == tally.naming && *number >= count);
        let Some((_, number)) = same_kind else { return Ok(None) };
        *number -= count;
    }
    added.retain(|&(_, count)| count > 0);
    added.sort_by_cached_key(|(naming, count)| (Reverse(*count), naming.shape.clone()));
    Ok(Some(added))
}
