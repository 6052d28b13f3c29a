//! Where models come from, and what is said when they are not what they should be.

use std::collections::BTreeMap;
use std::fs;

use safetensors::SafeTensors;
use safetensors::tensor::TensorView;
use serde_json::{Value, json};
use subsumm_models::{
    Bart, Bert, Checkpoint, Device, Error, Manifest, Precision, Request, RobertaSentiment, Source,
};

use crate::{TEXTS, model};

/// A model's files, to damage.
struct Files(BTreeMap<String, Vec<u8>>);

impl Files {
    fn of(name: &str) -> Self {
        let entries = fs::read_dir(model(name)).unwrap().map(Result::unwrap);
        Self(
            entries
                .map(|entry| {
                    (entry.file_name().into_string().unwrap(), fs::read(entry.path()).unwrap())
                })
                .collect(),
        )
    }

    fn edit(mut self, file: &str, edit: impl FnOnce(&mut Vec<u8>)) -> Self {
        edit(self.0.entry(file.to_owned()).or_default());
        self
    }

    fn set(self, file: &str, key: &str, value: Value) -> Self {
        self.edit(file, |bytes| {
            let mut settings: Value = serde_json::from_slice(bytes).unwrap();
            settings[key] = value;
            *bytes = settings.to_string().into_bytes();
        })
    }

    fn without_tensors(self, file: &str, part: &str) -> Self {
        self.edit(file, |bytes| {
            let mut tensors: Vec<(String, TensorView)> =
                SafeTensors::deserialize(bytes).unwrap().tensors();
            tensors.retain(|(name, _)| !name.contains(part));
            *bytes = safetensors::serialize(tensors, None).unwrap();
        })
    }

    fn source(self) -> Source {
        Source::from_files(self.0)
    }

    fn bart_error(self) -> String {
        Bart::load(self.source(), &Device::cpu()).unwrap_err().to_string()
    }
}

#[track_caller]
fn assert_says(message: impl ToString, parts: &[&str]) {
    let message = message.to_string();
    assert!(parts.iter().all(|part| message.contains(part)), "{message}");
}

#[test]
fn bytes_in_memory_load_as_their_folder_does() {
    let texts = |source: Source| {
        let bart = Bart::load(source, &Device::cpu()).unwrap();
        bart.generate(&TEXTS, &bart.search().unwrap()).unwrap()
    };
    assert_eq!(texts(Files::of("bart").source()), texts(model("bart").into()));
}

#[test]
fn a_truncated_file_is_named() {
    for file in ["model.safetensors", "config.json", "tokenizer.json"] {
        let size = Files::of("bart").0[file].len();
        for kept in [0, 5, 100, size / 2, size - 2] {
            assert_says(
                Files::of("bart").edit(file, |bytes| bytes.truncate(kept)).bart_error(),
                &[file],
            );
        }
    }
}

#[test]
fn a_missing_or_foreign_file_is_named() {
    for file in ["model.safetensors", "config.json", "tokenizer.json"] {
        let mut files = Files::of("bart");
        files.0.remove(file);
        assert_says(files.bart_error(), &[file, "found none"]);
    }
    let pointer = Files::of("bart")
        .edit("model.safetensors", |bytes| *bytes = b"version https://git-lfs".into());
    assert_says(pointer.bart_error(), &["model.safetensors", "Git LFS"]);
    assert_says(Bart::load("./nowhere", &Device::cpu()).unwrap_err(), &["no folder \"./nowhere\""]);
}

#[test]
fn a_wrong_architecture_is_named() {
    assert_says(Files::of("bert-words").bart_error(), &["expected \"bart\"", "found \"bert\""]);
    assert_says(Bert::load(model("bart"), &Device::cpu()).unwrap_err(), &["found \"bart\""]);
    assert_says(
        RobertaSentiment::load(model("roberta-words"), &Device::cpu()).unwrap_err(),
        &["five stars"],
    );
    for (key, value) in [
        ("model_type", json!("t5")),
        ("activation_function", json!("relu")),
        ("tie_word_embeddings", json!(false)),
        ("encoder_attention_heads", json!(5)),
        ("decoder_layers", json!(0)),
        ("d_model", json!("wide")),
    ] {
        let found = format!("found {value}");
        assert_says(Files::of("bart").set("config.json", key, value).bart_error(), &[key, &found]);
    }
}

#[test]
fn every_missing_tensor_is_named() {
    let file = &Files::of("bart").0["model.safetensors"];
    for name in SafeTensors::deserialize(file).unwrap().names() {
        if let Some(short) = name.strip_prefix("model.") {
            assert_says(
                Files::of("bart").without_tensors("model.safetensors", name).bart_error(),
                &[short],
            );
        }
    }
    let headless = Files::of("roberta-stars").without_tensors("model.safetensors", "classifier");
    assert_says(Bert::load(headless.source(), &Device::cpu()).unwrap_err(), &["classifier.dense"]);
}

#[test]
fn a_tensor_of_another_shape_or_with_nan_is_named() {
    let wider = Files::of("bart").set("config.json", "decoder_ffn_dim", json!(41));
    assert_says(wider.bart_error(), &["decoder.layers.0.fc1.weight", "[41, 24]", "[40, 24]"]);
    let shallower = Files::of("bart").set("config.json", "decoder_layers", json!(1));
    assert_says(shallower.bart_error(), &["1 layers", "decoder.layers.1."]);
    let spoilt = Files::of("bart").edit("model.safetensors", |bytes| {
        bytes.last_chunk_mut::<4>().unwrap().copy_from_slice(&f32::NAN.to_le_bytes());
    });
    assert_says(spoilt.bart_error(), &["shared.weight", "NaN"]);
}

#[test]
fn an_adapter_that_does_not_fit_is_refused() {
    let (adapter, weights) = (|| Files::of("bart-lora"), "adapter_model.safetensors");
    assert_says(adapter().without_tensors(weights, "0.fc1.lora_B").bart_error(), &["fc1.lora_B"]);
    assert_says(adapter().without_tensors(weights, "1.fc2").bart_error(), &["layers.1.fc2"]);
    assert_says(adapter().set("adapter_config.json", "r", json!(4)).bart_error(), &["[4, 24]"]);
    assert_says(
        adapter().set("adapter_config.json", "use_dora", json!(true)).bart_error(),
        &["use_dora"],
    );
    let other = Checkpoint::open(model("bert-words")).unwrap().with_adapter(adapter().source());
    assert_says(other.unwrap_err(), &["linear layers of", "bert-words"]);
}

#[test]
fn shards_give_the_same_model_as_one_file() {
    let (whole, index) = ("model.safetensors", "model.safetensors.index.json");
    let sharded = |weight_map: Value| {
        let mut files = Files::of("bart");
        for (shard, without) in [("a.safetensors", "decoder."), ("b.safetensors", "encoder.")] {
            let part = Files::of("bart").without_tensors(whole, without).0.remove(whole);
            files.0.insert(shard.to_owned(), part.unwrap());
        }
        files.0.remove(whole);
        files.edit(index, |bytes| *bytes = json!({"weight_map": weight_map}).to_string().into())
    };
    let write = |files: Files| {
        let bart = Bart::load(files.source(), &Device::cpu()).unwrap();
        bart.generate(&TEXTS, &bart.search().unwrap()).unwrap()
    };
    assert_eq!(
        write(sharded(json!({"x": "a.safetensors", "y": "b.safetensors"}))),
        write(Files::of("bart"))
    );
    assert_says(sharded(json!({"x": "../a.safetensors"})).bart_error(), &["weight_map"]);
}

#[test]
fn settings_that_are_not_implemented_are_not_ignored() {
    let sampling = Files::of("bart").set("generation_config.json", "do_sample", json!(true));
    assert_says(
        Bart::load(sampling.source(), &Device::cpu()).unwrap().search().unwrap_err(),
        &["do_sample"],
    );
    let later =
        Files::of("bart").edit("subsumm.json", |bytes| *bytes = br#"{"version": 2}"#.into());
    assert_says(Manifest::read(&later.source()).unwrap_err(), &["version 2"]);
}

#[test]
fn tokens_and_settings_out_of_range_are_errors() {
    let bart = Bart::load(model("bart"), &Device::cpu()).unwrap();
    let search = &bart.search().unwrap();
    for input in [vec![], vec![vec![]], vec![vec![400]], vec![vec![5; 129]]] {
        assert!(matches!(bart.run(&[Request { input, search }]), Err(Error::Input { .. })));
    }
    let mut narrow = search.clone();
    narrow.beams = 0;
    for search in [narrow, search.clone().with_length(0), search.clone().with_length(usize::MAX)] {
        assert!(matches!(bart.generate(&TEXTS, &search), Err(Error::Input { .. })));
    }
    assert_eq!(bart.generate(&["word ".repeat(5000)], search).unwrap().len(), 1);
}

#[test]
fn an_absent_device_says_what_to_do() {
    let error = |device| Bart::load(model("bart"), &device).unwrap_err();
    assert_says(error(Device::libtorch().with_precision(Precision::Int8)), &["f32"]);
    #[cfg(not(feature = "libtorch"))]
    assert_says(error(Device::libtorch()), &["--features libtorch"]);
    let advice = if cfg!(feature = "cuda") { "driver" } else { "--features cuda" };
    assert_says(error(Device::cuda(99)), &["cuda:99", advice]);
}
