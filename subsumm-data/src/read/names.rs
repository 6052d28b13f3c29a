//! What columns are called, in the languages that exports most often come in.

const TEXT: &str = "text body content comment comments feedback review reviews \
    texte commentaire commentaires avis texto comentario comentarios resena opinion avaliacao kommentar \
    bewertungstext rezension inhalt testo commento recensione tekst recensie beoordeling opinia tresc yorum \
    отзыв текст комментарии 评论 評論 评价 評價 内容 內容 详情 詳情 正文 描述 レビュー 本文 コメント 리뷰 내용";
const TITLE: &str = "title headline header heading subject summary titre titulo titel uberschrift betreff titolo \
    tytul baslik заголовок 标题 標題 主题 主題 タイトル 제목";
const RATING: &str = "rating ratings stars star note notation etoiles nota puntuacion calificacion valoracion \
    estrellas estrelas classificacao avaliacao bewertung sterne voto valutazione stelle waardering sterren ocena \
    betyg puan оценка рейтинг 评分 評分 星级 星級 打分 分数 評価 평점 별점";
/// Columns that say yes or no.
const VERDICT: &str = "recommend recommended recommendation recommendedind recommande recomendado empfohlen empfehlung \
    consigliato votedup liked label sentiment polarity 标签 是否推荐 好评 评价类型";
const DATE: &str = "date time timestamp created posted published submitted fecha data datum дата 时间 時間 日期 日付 投稿日 날짜 작성일";
const ENTITY: &str = "asin parentasin sku product item model variation variant hotel restaurant business app game movie film \
    book listing store shop clothing produit producto produkt prodotto produto artikel article товар 商品 产品 店铺 商家";
pub(super) const ID: &str = "reviewid id 留言编号 工单编号 工单号 编号";
pub(super) const LABEL: &str = "class sentiment polarity category target topic";
/// Words that only say whose column it is.
const OWNERS: &str = "reviews review reviewer customer user verified full attributes node im client cliente kunden del de du la el des der l \
    留言 投诉 诉求 反映 来电 用户";
const HALVES: &str = "pros cons liked disliked likes dislikes positive negative positives negatives avantages inconvenients ventajas \
    desventajas vorteile nachteile positiv negativ 优点 缺点";
/// A shop's answer is no review.
const REPLY: &str = "reply replied response answer reponse respuesta antwort 回复 答复";

/// A name without its case, accents, spaces and punctuation.
pub(super) fn key(name: &str) -> String {
    use unicode_normalization::UnicodeNormalization;
    let letters = name.nfkd().filter(|c| {
        c.is_alphanumeric() || ('\u{3099}'..='\u{309a}').contains(c) || *c == '\u{306}'
    });
    letters.flat_map(char::to_lowercase).nfc().collect()
}

pub(super) fn words(list: &str) -> impl Iterator<Item = &str> {
    list.split_whitespace()
}

fn has(key: &str, list: &str) -> bool {
    words(list).any(|word| key.contains(word))
}

/// The words of a name, however they are joined: "reviewText", "im:rating.label".
fn parts(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    for c in name.chars() {
        spaced.extend(
            (c.is_uppercase() && spaced.ends_with(char::is_lowercase))
                .then_some(' ')
                .into_iter()
                .chain([c]),
        );
    }
    spaced
        .split(|c: char| c.is_whitespace() || c.is_ascii_punctuation() || c == '’')
        .map(key)
        .filter(|part| !part.is_empty())
        .collect()
}

/// The key of a name without its owner. "Review title" is a title, but "Product title" is not.
fn bare(name: &str) -> String {
    let mut parts = parts(name);
    // Some feeds wrap each value: {"rating": {"label": "5"}}.
    parts.pop_if(|last| name.contains('.') && last == "label");
    let own: String =
        parts.iter().filter(|part| !is_among(OWNERS, part)).map(String::as_str).collect();
    let key = if own.is_empty() { parts.pop().unwrap_or_default() } else { own };
    let key = ["avis", "commentaire", "resena", "comentario", "bewertung"]
        .iter()
        .find_map(|owner| key.strip_suffix(owner).filter(|rest| is_among(TITLE, rest)))
        .unwrap_or(&key);
    let rest = ["review", "留言", "投诉", "诉求", "评论", "评价"]
        .iter()
        .find_map(|owner| key.strip_prefix(owner));
    rest.filter(|rest| rest.len() > 1).unwrap_or(key).to_owned()
}

fn is_among(list: &str, key: &str) -> bool {
    words(list).any(|word| word == key)
}

pub(super) fn is_text(name: &str) -> bool {
    let (bare, last) = (bare(name), parts(name).pop().unwrap_or_default());
    // "Nobody" is no body, but Chinese and German join their words.
    let ends = |word: &str| {
        bare == word
            || last == word
            || last.ends_with(word) && (!word.is_ascii() || word.len() > 6 || word == "text")
    };
    words(TEXT).any(ends)
        && !has(&key(name), REPLY)
        && !is_title(name)
        && !is_among(DATE, &bare)
        && !is_among(RATING, &bare)
        || is_among(TEXT, &bare)
}

/// Whether a cell could be the header of the reviews: "Review text", but not "No comment".
pub(super) fn is_text_header(cell: &str) -> bool {
    let is_owner =
        |word: &str| [OWNERS, TEXT, "product"].iter().any(|list| is_among(list, &key(word)));
    let is_brief = cell.chars().filter(|&c| c > '\u{2fff}').count() <= 4;
    is_brief
        && cell.split_whitespace().rev().skip(1).all(is_owner)
        && !cell.ends_with(['.', '!', '。', '！', '}'])
        && is_text(cell)
}

/// Whether it holds the good half of each review, or the bad half.
pub(super) fn is_half(name: &str) -> bool {
    is_among(HALVES, bare(name).trim_end_matches("text"))
}

pub(super) fn is_title(name: &str) -> bool {
    is_among(TITLE, &bare(name))
}

/// How plainly a column is named as the ratings; higher is plainer.
pub(super) fn rating_plainness(name: &str) -> Option<u8> {
    let key = &*bare(name);
    match key {
        _ if has(key, "count total num average avg helpful date sentiment start") => None,
        _ if key.contains("overall") => Some(3),
        _ if words(RATING).any(|word| word == key) || key == "starrating" => Some(2),
        "score" => Some(1),
        _ => (has(key, RATING) && !key.contains("score") || is_among(TEXT, key)).then_some(0),
    }
}

pub(super) fn is_verdict(name: &str) -> bool {
    words(VERDICT).any(|word| word == key(name))
}

/// How plainly a column is named as the reviews' dates, if it is not some other date.
pub(super) fn date_plainness(name: &str) -> Option<u8> {
    let key = key(name);
    match &*bare(name) {
        _ if has(&key, REPLY)
            || has(&key, "birth scrape crawl export joined since flown stay purchase order") =>
        {
            None
        }
        bare if bare == "at" || words(DATE).any(|word| word == bare) => Some(2),
        _ => Some(u8::from(has(&key, DATE))),
    }
}

/// "Product", "hotel_name", "Clothing ID"
pub(super) fn is_entity(name: &str) -> bool {
    let key = key(name);
    let endings = ["", "id", "name", "handle", "title", "名称", "编号"];
    endings
        .iter()
        .filter_map(|ending| key.strip_suffix(ending))
        .any(|stem| words(ENTITY).any(|word| word == stem))
}
