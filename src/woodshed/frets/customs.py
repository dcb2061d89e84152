"""What players have agreed on, which no measure of effort can find: x32310 for C7, and its fingers.

It orders and fingers the shapes that the search has found, and adds none.
"""

from functools import cache
from typing import NamedTuple

from woodshed.frets.instruments import Frets, Fretted

# Frets, and then fingers. Of two for one chord, the earlier is the more usual.
_AT_THE_NUT = {
    "guitar": """
        x32010:x32010 x02220:x01230 320003:210003 022100:023100 xx0232:xx0132
        x02210:x02310 022000:023000 xx0231:xx0231
        x32310:x32410 x02020:x02030 320001:320001 020100:020100 xx0212:xx0213 x21202:x21304
        x32000:x32000 x02120:x02130 320002:320001 021100:031200 xx0222:xx0111 xx3210:xx3210
        x02010:x02010 020000:020000 022030:023040 xx0211:xx0211
        x32210:x42310 x02222:x01111 320000:210000 022120:023140 xx0202:xx0102
        x02212:x02314 022020:012030 xx0201:xx0201
        x33011:x34011 x02230:x01230 330013:230014 022200:023400 xx0233:xx0134
        x02200:x01200 xx0230:xx0130 024400:013400
        x02030:x02030 020200:020300 xx0213:xx0214
        300033:100034 xx3011:xx3011
        x32030:x21030 022102:023104 320203:310204 xx3213:xx3214 x02420:x01420 020102:020103
        xx0131:xx0131 x0121x:x0132x xx0111:xx0111 x0101x:x0102x xx0101:xx0102 x01212:x01324
        032110:043120 x03221:x04231 xx0332:xx0231
        022xxx:012xxx x022xx:x012xx xx023x:xx013x
        332010:342010 032010:032010 200232:100243 x20003:x10003 x00232:x00132 002210:002310
    """,
    "ukulele": """
        0003:0003 2220:1230 4442:2341 1402:1403 2010:2010 0232:0132 2100:2100 3211:3211
        0331:0231 1114:1114 3121:3121 5343:3121 4322:3211
        0333:0123 2210:2310 0432:0321 1013:1024 0231:0231 2000:2000 4222:3111 3111:3111
        2120:2130 3321:3421 1104:1204 4342:3241
        0001:0001 2223:1112 1202:1203 2313:2314 0212:0213 0100:0100 2322:1211 1211:1211
        0002:0002 2224:1113 1302:1302 2413:2413 0222:0123 1100:1200 3210:3210
        3333:1111 2213:2314 0202:0102 1313:1324 0211:0211 0000:0000 2222:1111 1111:1111
        1333:1234 2452:1341 2353:1243 1242:1243 3101:3102
    """,
}
# Each slides along the neck. A row's first is rooted on the sixth string, and its second on the
# fifth. Those after a + are taught too, but a book's chart would print the others.
_MOVABLE = {
    "guitar": """
        133211:134211 x13331:x12341 + xx3211:xx3211 xx1343:xx1243
        133111:134111 x13321:x13421 + xx3111:xx3111 xx1342:xx1342
        131211:131211 x13131:x13141 + xx1323:xx1324
        131111:131111 x13121:x13121 + xx1322:xx1423
        1x221x:1x342x x13231:x13241 + xx1333:xx1333
        133311:123411 x13341:x12341
        x13311:x13411 xx1341:xx1341
        131311:131411 x13141:x13141
        2x132x:2x143x x13333:x13333 xx1313:xx1314
        2x122x:2x134x x3121x:x3121x xx1312:xx1312
        2x221x:2x341x x1212x:x1324x xx1222:xx1333
        2x121x:2x131x x2313x:x2314x xx1212:xx1324
        1231xx:1231xx x1232x:x1243x xx1242:xx1243
        x3211x:x3211x xx3221:xx4231
        131213:131214 x21222:x21333
        x3133x:x2134x
        x2132x:x2143x
        x2123x:x2134x
        1x123x:1x234x
        133xxx:134xxx x133xx:x134xx
    """,
}


class Custom(NamedTuple):
    """A usual shape's fingers, and its turn among the others for its chord."""

    turn: int
    fingers: Frets


@cache
def customs(instrument: Fretted) -> dict[Frets, Custom]:
    """Those at the nut come first, and then the movable ones from the nut upwards."""
    found = {}
    for row in _MOVABLE.get(instrument.name, "").splitlines():
        for later, words in enumerate(row.split("+")):
            for frets, fingers in map(_read, words.split()):
                for shift in range(instrument.last_fret):
                    moved = tuple(fret and fret + shift for fret in frets)
                    found[moved] = Custom(100 + 8 * later + shift, fingers)
    for turn, (frets, fingers) in enumerate(map(_read, _AT_THE_NUT[instrument.name].split())):
        found[frets] = Custom(turn, fingers)
    return found


def _read(word: str) -> list[Frets]:
    return [tuple(None if mark == "x" else int(mark) for mark in half) for half in word.split(":")]
