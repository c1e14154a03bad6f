#!/usr/bin/env bash
# `make wine`: the tests on Windows Python, under Wine. Its arguments go to pytest.
# It needs x86-64 Linux with wine, micromamba and binutils.
set -euo pipefail
cd "$(dirname "$0")/.."
work=${WINE_WORK:-$PWD/.wine}
windows=$work/python

if [ ! -f "$work/ready" ]; then
  micromamba create -q -y -p "$windows" --platform win-64 -c conda-forge python=3.11 >/dev/null
  rm -rf "${windows:?}/lib"  # it would hide Lib
  "${PYTHON:-python3}" -m pip wheel -q --no-deps -w "$work/wheel" .
  # pip takes this machine for Linux, so what only Windows needs has to be named.
  "${PYTHON:-python3}" -m pip install -q --no-compile --upgrade --target "$windows/Lib/site-packages" \
    --platform win_amd64 --python-version 3.11 --only-binary :all: \
    "$(echo "$work"/wheel/*.whl)[test]" colorama tzdata
  # The checkout is what gets tested.
  rm -rf "$windows/Lib/site-packages/cheat_ref"
  # Wine 8 lacks the DLL that wheels written in Rust take random bytes from.
  (
    cd "$work"
    printf 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >random.def
    as -o empty.o /dev/null && objcopy -O pe-x86-64 empty.o empty.obj
    ld -m i386pep --shared -e 0 -o "$windows/bcryptprimitives.dll" random.def empty.obj
  )
  touch "$work/ready"
fi
echo "Z:$PWD" >"$windows/Lib/site-packages/checkout.pth"

unset DISPLAY PYTHONPATH
export WINEPREFIX=$work/prefix WINEPATH="Z:$windows/Library/bin" WINEDEBUG=-all
export WINEDLLOVERRIDES='mscoree,mshtml=' LANG=C.UTF-8
mkdir -p "$WINEPREFIX"
# Wine's services never close the first pipe that they are given, so they start with none.
wineserver -p
trap 'wineserver -k' EXIT
{ wineboot -i && wine winecfg -v win10; } </dev/null >/dev/null 2>&1
# Python under Wine can write to a pipe, but not straight to a file.
wine "$windows/python.exe" -m pytest -p no:cacheprovider -n 2 --dist worksteal "$@" </dev/null 2>&1 | cat
