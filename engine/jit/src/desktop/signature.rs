//! Reads a Mach-O program's code signature. Under the hardened runtime, macOS kills a process that runs code which it
//! has made, unless it is entitled to. No call fails first, so this must be known beforehand.
//!
//! The layouts are those of Apple's `mach-o/loader.h`, `mach-o/fat.h` and `cs_blobs.h`.

const FAT_MAGIC: u32 = 0xcafe_babe;
const MH_MAGIC_64: u32 = 0xfeed_facf;
const LC_CODE_SIGNATURE: u32 = 0x1d;
const CSMAGIC_CODEDIRECTORY: u32 = 0xfade_0c02;
const CSMAGIC_EMBEDDED_ENTITLEMENTS: u32 = 0xfade_7171;
const CS_RUNTIME: u32 = 0x1_0000;

/// Either will do. `allow-jit` will not, as Cranelift maps its memory without `MAP_JIT`.
const ENTITLEMENTS: [&str; 2] = [
    "com.apple.security.cs.allow-unsigned-executable-memory",
    "com.apple.security.cs.disable-executable-page-protection",
];

/// False if in doubt.
pub(crate) fn allows_new_code(program: &[u8]) -> bool {
    let allows = |slice: Option<&[u8]>| slice.and_then(slice_allows) == Some(true);
    match big(program, 0).zip(big(program, 4)) {
        Some((FAT_MAGIC, count)) => (0..count as usize)
            .all(|index| allows(big(program, 16 + index * 20).and_then(|at| program.get(at as usize..)))),
        _ => allows(Some(program)),
    }
}

fn big(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_be_bytes(*bytes.get(at..)?.first_chunk()?))
}

fn little(bytes: &[u8], at: usize) -> Option<u32> {
    big(bytes, at).map(u32::swap_bytes)
}

fn slice_allows(slice: &[u8]) -> Option<bool> {
    little(slice, 0).filter(|&magic| magic == MH_MAGIC_64)?;
    let mut command = 32;
    for _ in 0..little(slice, 16)? {
        if little(slice, command)? == LC_CODE_SIGNATURE {
            return signature_allows(slice.get(little(slice, command + 8)? as usize..)?);
        }
        command += little(slice, command + 4).filter(|&size| size > 0)? as usize;
    }
    Some(true)
}

fn signature_allows(signature: &[u8]) -> Option<bool> {
    let (mut is_hardened, mut is_entitled) = (false, false);
    for index in 0..big(signature, 8)? as usize {
        let blob = signature.get(big(signature, 16 + index * 8)? as usize..)?;
        match big(blob, 0)? {
            CSMAGIC_CODEDIRECTORY => is_hardened |= big(blob, 12)? & CS_RUNTIME != 0,
            CSMAGIC_EMBEDDED_ENTITLEMENTS => {
                let list: String =
                    str::from_utf8(blob.get(8..big(blob, 4)? as usize)?).ok()?.split_whitespace().collect();
                is_entitled = ENTITLEMENTS.iter().any(|key| list.contains(&format!("<key>{key}</key><true")));
            }
            _ => {}
        }
    }
    Some(!is_hardened || is_entitled)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn signed(flags: u32, entitlement: &str, value: bool) -> Vec<u8> {
        let list = format!("<plist><dict>\n\t<key>{entitlement}</key>\n\t<{value}/>\n</dict></plist>");
        let header =
            [MH_MAGIC_64, 0, 0, 2, 2, 24, 0, 0, 0x1b, 8, LC_CODE_SIGNATURE, 16, 56, 0].map(u32::to_le_bytes);
        let index = [0xfade_0cc0, 0, 2, 0, 28, 5, 44];
        let blobs = [
            CSMAGIC_CODEDIRECTORY,
            16,
            0x2_0500,
            flags,
            CSMAGIC_EMBEDDED_ENTITLEMENTS,
            8 + list.len() as u32,
        ];
        let signature: Vec<_> = index.into_iter().chain(blobs).flat_map(u32::to_be_bytes).collect();
        [header.as_flattened(), &signature, list.as_bytes()].concat()
    }

    #[test]
    fn a_hardened_program_needs_the_entitlement() {
        for (flags, entitlement, value, is_allowed) in [
            (2, "", false, true),
            (CS_RUNTIME, ENTITLEMENTS[0], true, true),
            (CS_RUNTIME, ENTITLEMENTS[0], false, false),
            (CS_RUNTIME, "com.apple.security.cs.allow-jit", true, false),
        ] {
            let thin = signed(flags, entitlement, value);
            let fat = [[FAT_MAGIC, 1, 0, 0, 28, 0, 0].map(u32::to_be_bytes).as_flattened(), &thin].concat();
            assert_eq!([allows_new_code(&thin), allows_new_code(&fat)], [is_allowed; 2], "{entitlement}");
        }
    }

    #[test]
    fn a_program_that_is_cut_short_is_not_trusted() {
        let whole = signed(CS_RUNTIME, ENTITLEMENTS[0], true);
        assert!((0..whole.len()).all(|length| !allows_new_code(&whole[..length])));
    }
}
