//! Sorting for lists that are short or seldom sorted. Each type that the standard sort is used on adds
//! about 10 kB to the page's download, and all that go through here share one.

/// In rising order of a key. Equal keys keep their order.
pub(crate) fn sorted_by<T: Copy>(items: impl IntoIterator<Item = T>, key: impl Fn(T) -> f64) -> Vec<T> {
    let items: Vec<T> = items.into_iter().collect();
    let mut keys: Vec<(f64, usize)> = items.iter().map(|&item| key(item)).zip(0..).collect();
    sort(&mut keys);
    keys.into_iter().map(|(_, index)| items[index]).collect()
}

#[inline(never)]
fn sort(keys: &mut [(f64, usize)]) {
    keys.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
}
