//! A script's `look`.

use gloam::internals::look::{Colour, Look, LookFieldKind, LookValue, look_fields};

fn refusal(key: &str, value: LookValue) -> String {
    let mut look = Look::default();
    let cause = look.set(key, value).unwrap_err();
    assert_eq!(look, Look::default());
    cause
}

#[test]
fn every_field_takes_both_ends_of_its_range_and_nothing_past_them() {
    for field in look_fields() {
        let (LookFieldKind::Whole { min, max } | LookFieldKind::Number { min, max }) = field.kind else {
            continue;
        };
        for end in [min, max] {
            let mut look = Look::default();
            look.set(field.name, LookValue::Number(end)).unwrap();
            assert_eq!((field.show)(&look), end.to_string());
        }
        for outside in [min - 1.0, max + 1.0, f64::NAN] {
            assert!(
                refusal(field.name, LookValue::Number(outside)).contains(&format!("from {min} to {max}"))
            );
        }
    }
}

#[test]
fn colours_are_written_long_or_short() {
    let mut look = Look::default();
    look.set("colour", LookValue::Text("#8FA3b0")).unwrap();
    look.set("accent", LookValue::Text("#f80")).unwrap();
    assert_eq!((look.colour, look.accent), (Colour([0x8f, 0xa3, 0xb0]), Colour([255, 136, 0])));
}

#[test]
fn a_mistake_says_what_the_field_takes() {
    assert_eq!(
        refusal("color", LookValue::Text("#fff")),
        "a look has no field `color`; did you mean `colour`?"
    );
    assert_eq!(
        refusal("legs", LookValue::Number(2.5)),
        "`legs` must be a whole number from 0 to 16, not 2.5"
    );
    assert_eq!(refusal("tail", LookValue::Text("long")), "`tail` must be a number from 0 to 5, not \"long\"");
    for text in ["red", "#12345", "#ééé", "#+1+2+3", ""] {
        assert!(refusal("colour", LookValue::Text(text)).contains("is not a colour"));
    }
}
