/// The number before a `±`, however that was typed, and what follows it.
pub(super) fn split_margin(text: &str) -> Option<(&str, &str)> {
    ["±", "+/-", "+-"].iter().find_map(|sign| text.split_once(sign))
}
