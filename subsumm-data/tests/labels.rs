//! Reading labelled reviews, from tables and from corpora as they are published.

use std::fs;

use subsumm_data::{Entities, Error, Reader};

/// Each review as "label: text".
fn shown(entities: Result<Entities<'_>, Error>) -> Result<Vec<String>, String> {
    let entity = entities.and_then(Entities::only).map_err(|error| error.problem.to_string())?;
    let reviews = entity.reviews.into_iter();
    Ok(reviews.map(|own| format!("{}: {}", own.label.unwrap_or_default(), own.text)).collect())
}

fn table(text: &str) -> Result<Vec<String>, String> {
    shown(Reader::new().labelled().read("labels.csv", text.as_bytes()))
}

fn folder(files: &[(&str, &[u8])]) -> Vec<String> {
    let root = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = root.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }
    shown(Reader::new().labelled().open(&root)).unwrap()
}

#[test]
fn the_label_column_is_found_by_its_name_or_as_the_only_other() {
    for text in [
        "category,Label,text\nfilm,1,Fine.\nfilm,0,Dull.\n",
        "Review;Sentiment;Year\nFine.; 1 ;2001\nDull.;0;2002\n",
        "text,stars,year\nFine.,1,2001\nDull.,0,2002\n",
        "text,star_rating,product_category\nFine.,1 star,film\nDull.,0.0,film\n",
        "Fine.\t1\nDull.\t0\n",
        r#"[{"text": "Fine.", "liked": 1}, {"text": "Dull.", "liked": 0}]"#,
    ] {
        assert_eq!(table(text).unwrap(), ["1: Fine.", "0: Dull."], "{text}");
    }
    assert!(table("text,topic,sentiment\nFine.,film,1\n").unwrap_err().ends_with("--label-column"));
    assert!(table("text\nFine.\n").unwrap_err().contains("a column of labels"));
}

#[test]
fn published_corpora_load_as_they_are() {
    let pl04 = [
        ("poldata.README.2.0", &b"Notes"[..]),
        ("txt_sentoken/pos/cv000_1.txt", b"fine .\n"),
        ("txt_sentoken/pos/old/notes", b""),
        ("txt_sentoken/neg/cv000_2.txt", b"dull"),
    ];
    assert_eq!(folder(&pl04), ["neg: dull", "pos: fine .\n"]);

    let imdb = [
        "README",
        "imdbEr.txt",
        "train/urls_pos.txt",
        "train/pos/0_9.txt",
        "train/unsup/0_0.txt",
        "test/neg/0_2.txt",
    ];
    assert_eq!(folder(&imdb.map(|name| (name, &b"Text"[..]))), ["neg: Text", "pos: Text"]);

    let late_accent =
        [&b"a man goes home . \n".repeat(5000)[..], b"the caf\xe9 closes . \n"].concat();
    let subjectivity = folder(&[
        ("plot.tok.gt9.5000", &late_accent),
        ("quote.tok.gt9.5000", b"superb\n"),
        ("subjdata.README.1.0", b"Notes"),
    ]);
    assert_eq!(subjectivity[5000..], ["objective: the café closes . ", "subjective: superb"]);
}
