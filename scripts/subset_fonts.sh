#!/bin/sh
# Remakes client_web/fonts from Nunito, with only the weights and letters that the page uses.
# Needs npm, and `pip install fonttools brotli`. The ranges are repeated in styles/tokens.css.
set -eu
fonts=$(cd "$(dirname "$0")/../client_web/fonts" && pwd)
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"
tar xzf "$(npm pack --silent @fontsource-variable/nunito@5.3.1)"
cp package/LICENSE "$fonts/OFL.txt"

subset() {
  fonttools varLib.instancer -q "package/files/nunito-$1-wght-normal.woff2" wght=500:900 -o "$1.ttf"
  fonttools subset "$1.ttf" --unicodes="$3" --layout-features=kern --no-hinting \
    --name-IDs='*' --flavor=woff2 --output-file="$fonts/nunito-$2.woff2"
}

subset latin latin 20-7E,A0,B7,D7,2013-2014,2018-201E,2026,2212
subset latin accents A1,AA-AB,BA-BB,BF-D6,D8-F6,F8-FF,152-153
subset cyrillic cyrillic 400-45F,490-491,2116
