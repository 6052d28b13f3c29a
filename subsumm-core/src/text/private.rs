//! Phone numbers, e-mail addresses, and card and order numbers.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

/// A shorter number is an amount, a year or a model.
const FEWEST_DIGITS: usize = 7;

static PRIVATE: LazyLock<Regex> = LazyLock::new(|| {
    let email = r"[A-Za-zÀ-ɏ0-9._%+-]+(?:@|＠| ?[(\[]at[)\]] ?)[A-Za-z0-9-]+(?:\.[A-Za-z0-9-]+)+";
    let code = concat!(
        r"(?i-u:\b(?:order|booking|ref|reference|confirmation|tracking|ticket|case|invoice|policy|account|card)",
        r"(?<marked>(?: (?:no\.?|number|id|code|ref|reference|ends|ending))+(?: (?:is|was|in|with))?| ?#)?[ :#]*)",
        r"(?<code>[A-Za-z-]*[0-9][A-Za-z0-9-]*(?: [0-9]{2,})*(?:@[A-Za-z0-9.-]+)?)",
    );
    let harmless = concat!(
        r"(?<harmless>(?:[$£€₹₦¥] ?[0-9][0-9,.-]*",
        r"|[0-9]{1,2}/[0-9]{1,2}/[0-9]{2}|[0-9]{1,2}[./-][0-9]{1,2}[./-](?:19|20)[0-9]{2}",
        r"|(?:19|20)[0-9]{2}(?:[./-][0-9]{1,2}[./-][0-9]{1,2}| ?- ?(?:19|20)[0-9]{2})",
        r"|[0-9]{1,2}\.[0-9]{2} ?- ?[0-9]{1,2}\.[0-9]{2}|[0-9]+00 ?- ?[0-9]+00)(?-u:\b))",
    );
    let number = r"(?<number>[A-Z]{0,4}[+(]{0,2}[0-9０-９](?:(?:[ .\-–/\u{a0}]| - |\) ?| ?\()?[0-9０-９])+[A-Z]{0,2})";
    Regex::new(&[email, code, harmless, number].join("|")).expect("a valid pattern")
});

/// Each private part of `text`: all of it with the words that introduce it, and the secret within.
fn find(text: &str) -> impl Iterator<Item = [Range<usize>; 2]> {
    let may_have = text.contains(|c: char| c.is_numeric() || "@＠([".contains(c));
    may_have.then(|| PRIVATE.captures_iter(text)).into_iter().flatten().filter_map(|found| {
        let whole = found.get_match();
        let digits = whole.as_str().chars().filter(|c| c.is_numeric()).count();
        let secret = if let Some(code) = found.name("code") {
            // "Order no. 1200" and "order XK29PQ" have a code, and "ticket 1200 euros" has none.
            let text = code.as_str();
            let is_code =
                text.len() >= 6 && text.contains(char::is_uppercase) || text.contains('@');
            (is_code || digits >= 5 || digits >= 3 && found.name("marked").is_some())
                .then_some(code)
        } else if found.name("number").is_some() {
            (digits >= FEWEST_DIGITS).then_some(whole)
        } else {
            found.name("harmless").is_none().then_some(whole)
        };
        Some([whole.range(), secret?.range()])
    })
}

pub(super) fn private_spans(text: &str) -> impl Iterator<Item = Range<usize>> {
    find(text).map(|[whole, _]| whole)
}

/// `text` with `•••` for each phone number, e-mail address, and card or order number.
///
/// ```
/// let masked = subsumm_core::text::masked("Order A12-345 of 2024-01-13 cost $1,299. Call 555 0142.");
/// assert_eq!(masked, "Order ••• of 2024-01-13 cost $1,299. Call •••.");
/// ```
pub fn masked(text: &str) -> Cow<'_, str> {
    let (mut masked, mut end) = (String::new(), 0);
    for [_, secret] in find(text) {
        masked.extend([&text[end..secret.start], "•••"]);
        end = secret.end;
    }
    if end == 0 { text.into() } else { (masked + &text[end..]).into() }
}
