//! The dictionary that Thai text is wrapped with. It is ICU's, and only a game with a Thai font is exported with it.

use std::sync::{Arc, LazyLock};

use hotfoot_assets::Files;
use hotfoot_world::text::{THAI_WORDS_FILE, thai_letter};
use icu_provider::prelude::*;
use icu_segmenter::provider::{Baked, DictionaryBreakData, SegmenterDictionaryExtendedV2};

/// The contents of [`THAI_WORDS_FILE`]: the words in order, with one byte for each letter and a 0 after each word.
pub(crate) fn thai_words() -> Vec<u8> {
    static WORDS: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let id = DataIdentifierBorrowed::for_marker_attributes(DataMarkerAttributes::from_str_or_panic(
            "thaidict",
        ));
        let response: DataResponse<SegmenterDictionaryExtendedV2> =
            Baked.load(DataRequest { id, ..DataRequest::default() }).expect("ICU has a Thai dictionary");
        let DictionaryBreakData::ZeroTrie { alphabet, trie } = response.payload.get() else {
            unreachable!("this version of ICU stores it as a trie of bytes");
        };
        let letters: Vec<_> = alphabet.iter_chars().map(thai_letter).collect();
        let spell =
            |(word, _): (String, usize)| word.bytes().map(|index| letters[usize::from(index)]).collect();
        let mut words: Vec<Vec<u8>> = trie.iter().filter_map(spell).collect();
        words.sort();
        words.into_iter().flat_map(|word| word.into_iter().chain([0])).collect()
    });
    WORDS.clone()
}

/// A project's files, and the dictionary beside them.
pub(crate) struct WithThaiWords(pub Arc<dyn Files>);

impl Files for WithThaiWords {
    fn read_at_most(&self, path: &str, limit: u64) -> Result<Vec<u8>, String> {
        if path == THAI_WORDS_FILE { Ok(thai_words()) } else { self.0.read_at_most(path, limit) }
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.0.list(folder)
    }
}
