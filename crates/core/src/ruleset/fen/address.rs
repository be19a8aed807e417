//! A FEN that has been copied from a web address, where it can have no spaces.

use percent_encoding::percent_decode_str;

/// The FEN as it is usually written. In a whole address it is the parameter `fen`, or the last `rows` of the path.
pub(super) fn from_address(text: &str, rows: usize) -> String {
    if text.contains(char::is_whitespace) {
        return text.into();
    }

    let text = text.split_once("fen=").map_or(text, |(_, parameter)| parameter);
    let mut text = text.split(['?', '&', '#']).next().unwrap_or(text);
    if text.contains("://")
        && let Some((slash, _)) = text.rmatch_indices('/').nth(rows - 1)
    {
        text = &text[slash + 1..];
    }

    // A plus sign stands for a space only if nothing else does, since the count of checks has one too.
    let space = if text.contains('_') || text.contains("%20") { '_' } else { '+' };
    // Among the men it marks a promoted form, so there it stands for a space only before the side to move.
    let is_space_before_side =
        |&(at, _): &(usize, &str)| text[at + 1..].chars().nth(1).is_none_or(|next| next == space);
    let last_row = text.match_indices('/').nth(rows.saturating_sub(2)).map_or(0, |(at, _)| at);
    let end_of_men = text.match_indices(space).filter(|&(at, _)| at > last_row).find(is_space_before_side);
    let (men, fields) = text.split_at(end_of_men.map_or(0, |(at, _)| at));
    percent_decode_str(&(men.to_string() + &fields.replace(space, " "))).decode_utf8_lossy().into()
}
