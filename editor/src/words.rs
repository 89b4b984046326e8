//! Wording that the window and the command line share.

/// "1 error", "2 errors".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// With three decimals at most.
pub fn rounded(value: f64) -> String {
    ((value * 1000.0).round() / 1000.0).to_string()
}

/// Someone else's text, with nothing in it that a terminal would act on.
pub fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}
