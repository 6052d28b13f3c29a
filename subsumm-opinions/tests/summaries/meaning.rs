//! A count belongs to its sentence.

use subsumm_core::{Perspective, Review, Side};
use subsumm_opinions::Opinions;

use crate::{all_rated, among_praise, point, points, rated, summarize};

#[test]
fn a_general_complaint_backs_no_narrow_point() {
    let reviews = [
        "The pool had no towels.",
        "I did not like the pool.",
        "A bad pool for swimming.",
        "The pool was poor.",
    ]
    .map(Review::new);
    let opinions = Opinions::read(&reviews).unwrap();
    assert_eq!(opinions.back("The pool had no towels.", Side::Complaint).unwrap().backers, [0]);
    let summary = summarize(&reviews);
    assert_eq!((&*summary.topics[0].name, summary.topics[0].complaints.len()), ("pool", 4));
}

#[test]
fn a_narrow_complaint_backs_a_general_point_and_not_the_other_way_round() {
    let reviews =
        ["The food was bland.", "The food is poor.", "The waiter was rude."].map(Review::new);
    let opinions = Opinions::read(&reviews).unwrap();
    let backers = |statement| opinions.back(statement, Side::Complaint).unwrap().backers;
    assert_eq!(
        (backers("The food is poor."), backers("The food is bland.")),
        (vec![0, 1], vec![0])
    );
}

#[test]
fn an_opposite_is_no_backer() {
    let texts = [
        "The rent was too high.",
        "The rent is far too high for this.",
        "Dirty flat, but the rent was low.",
        "The rent was low and the sofa was stained.",
    ];
    assert_eq!(point(&summarize(&all_rated(&texts, 2)).cons, "high").backers, [0, 1]);

    let reviews = [
        "Long waiting times.",
        "The waiting time is short.",
        "There is a long waiting time for new patients.",
    ];
    assert_eq!(point(&summarize(&reviews.map(Review::new)).cons, "long").backers, [0, 2]);
}

#[test]
fn one_fault_in_many_words_is_one_point() {
    let faults = [
        "The strap snapped within a month.",
        "The band tore near the buckle.",
        "The strap broke.",
        "My strap ripped in half.",
        "The wrist band split after a few weeks.",
        "The strap broke on day two.",
        "The strap came apart.",
        "Second strap in a row that has broken.",
    ];
    let summary = summarize(&among_praise(all_rated(&faults, 2), 300));
    assert!(summary.cons.len() == 1 && summary.cons[0].support >= 7, "{:#?}", summary.cons);
    assert_eq!((summary.unhappy, summary.explained), (8, summary.cons[0].support));
}

#[test]
fn an_event_is_a_complaint_without_an_angry_word() {
    for text in [
        "They froze my account on Monday.",
        "Our flight was cancelled.",
        "I was charged twice.",
        "The money was never refunded.",
    ] {
        assert_eq!(summarize(&[Review::new(text)]).unhappy, 1, "{text}");
    }
}

#[test]
fn harm_is_an_alert_among_any_number_of_reviews() {
    for (harm, reports) in [
        (
            "fire",
            [
                "The charger burst into flames overnight.",
                "Smoke poured out of the base.",
                "It melted the socket and scorched my desk.",
            ],
        ),
        (
            "shock",
            [
                "Touching the lid gave me an electric shock.",
                "My husband got zapped by the plug.",
                "It electrocuted me while I washed up.",
            ],
        ),
        (
            "injury",
            [
                "The blade cut my thumb open.",
                "My daughter needed three stitches because of it.",
                "It collapsed and I broke my wrist.",
            ],
        ),
        (
            "illness",
            [
                "We both got food poisoning.",
                "I was vomiting all night after eating it.",
                "It gave my son hives and he needed a doctor.",
            ],
        ),
        (
            "fraud",
            [
                "Someone stole money from my account.",
                "They took payments that I never authorised.",
                "My card details were stolen after I paid here.",
            ],
        ),
    ] {
        let summary = summarize(&among_praise(all_rated(&reports, 1), 300));
        let [alert] = &summary.alerts[..] else { panic!("{harm}: {:#?}", summary.alerts) };
        assert!(
            alert.aspect == harm && matches!(alert.backers[..], [0, 1] | [0, 1, 2]),
            "{alert:?}"
        );
        let warning = format!("{} reviewers report", alert.support);
        assert!(summary.text(Perspective::Verdict).contains(&warning));

        let summary = summarize(&among_praise(all_rated(&reports[..1], 1), 300));
        assert!(
            summary.alerts.len() == 1 && !summary.text(Perspective::Verdict).contains("report"),
            "{harm}"
        );
    }
}

#[test]
fn the_words_of_harm_are_no_alert() {
    let texts = [
        "It burns the toast every time.",
        "I was shocked at the price.",
        "I am sick of the ads.",
        "It cuts out all the time.",
        "My old one caught fire.",
    ];
    assert_eq!(summarize(&all_rated(&texts, 1)).alerts, []);
}

#[test]
fn a_polite_request_is_neither_praise_nor_a_vote() {
    let texts = [
        "Kindly add an offline mode.",
        "Please let me use it offline.",
        "Kindly improve the search.",
        "The maps are clear.",
    ];
    let summary = summarize(&texts.map(Review::new));
    assert_eq!(point(&summary.requests, "offline").backers, [0, 1]);
    assert_eq!(
        (
            point(&summary.requests, "search").support,
            summary.pros.len(),
            &*summary.verdict[0].backers
        ),
        (1, 1, &[3][..])
    );
}

#[test]
fn praise_is_never_a_con_with_ratings_or_without() {
    for text in [
        "No leaks.",
        "It isn't hard to clean.",
        "The lid never leaks.",
        "I haven't had any problems with rust.",
        "You can't beat the price.",
        "My old one broke.",
        "I was worried that it would leak.",
        "The wasps were dead within an hour.",
        "No more moths in my wardrobe.",
    ] {
        for review in [Review::new(text), rated(text, 5)] {
            assert_eq!(summarize(std::slice::from_ref(&review)).cons, [], "{review:?}");
        }
    }
}

#[test]
fn each_half_of_a_review_goes_to_its_own_side() {
    for stars in [1, 5] {
        let summary =
            summarize(&[rated("The sound is excellent, but the battery drains quickly.", stars)]);
        assert_eq!((summary.pros.len(), summary.cons.len()), (1, 1));
        assert!(summary.pros[0].text.contains("sound") && summary.cons[0].text.contains("battery"));
    }
}

#[test]
fn five_stars_make_no_pro_of_a_plain_complaint() {
    for text in ["Love it. The lid is hard to open.", "Great hotel but the breakfast was cold"] {
        assert_eq!(summarize(&[rated(text, 5)]).pros, [], "{text}");
    }
}

#[test]
fn no_point_holds_a_person_or_a_number() {
    let texts = [
        "Carla Whitlock was rude to us.",
        "Carla was so rude. Write to ann.lee@example.com.",
        "The receptionist was rude. My order 204-5566778-112 never arrived.",
        "The order never arrived, ring 555-0163-221.",
    ];
    let summary = summarize(&all_rated(&texts, 1));
    assert_eq!(point(&summary.cons, "rude").support, 3);
    assert_eq!(point(&summary.cons, "arrive").evidence[0].review, 3);
    for point in points(&summary) {
        assert!(
            !["Carla", "example", "204", "555"].iter().any(|part| point.text.contains(part)),
            "{point:?}"
        );
    }
}

#[test]
fn a_statement_is_backed_only_by_reviews_that_say_it() {
    let reviews = ["The lid leaks.", "The lid is ugly.", "It is easy to clean.", "Great product."]
        .map(Review::new);
    let opinions = Opinions::read(&reviews).unwrap();
    let support = |statement, side| opinions.back(statement, side).map(|point| point.support);
    assert_eq!(support("Liquid leaks out of the top.", Side::Complaint), Some(1));
    assert_eq!(support("Simple to wash", Side::Praise), Some(1));
    for (statement, side) in [
        ("The lid is hard to open.", Side::Complaint),
        ("Easy to clean", Side::Complaint),
        ("Hard to clean", Side::Praise),
        ("Great product.", Side::Praise),
        ("", Side::Praise),
    ] {
        assert_eq!(support(statement, side), None, "{statement}");
    }
}
