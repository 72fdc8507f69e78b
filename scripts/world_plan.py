"""Which land makes each country of the world board, and where on the board it goes."""

WIDTH, HEIGHT = 1400, 800

# Natural Earth's countries, by the territory that takes them whole. CUTS divides the rest.
WHOLE = {
    "Greenland": "Greenland",
    "Central America": "Mexico, Guatemala, Belize, Honduras, El Salvador, Nicaragua, Costa Rica, Panama",
    "Venezuela": "Colombia, Venezuela, Guyana, Suriname",
    "Peru": "Peru, Bolivia, Ecuador, Paraguay",
    "Argentina": "Argentina, Chile, Uruguay",
    "Iceland": "Iceland",
    "Great Britain": "United Kingdom, Ireland",
    "Scandinavia": "Norway, Sweden, Finland",
    "Western Europe": "Spain, Portugal",
    "Northern Europe": "Germany, Poland, Denmark, Netherlands, Belgium, Luxembourg, Czechia, Slovakia",
    "Southern Europe": "Italy, Switzerland, Austria, Hungary, Slovenia, Croatia, Bosnia and Herz., Serbia, "
    "Montenegro, Kosovo, Macedonia, Albania, Greece, Bulgaria, Romania",
    "Ukraine": "Ukraine, Belarus, Moldova, Lithuania, Latvia, Estonia, Georgia, Armenia, Azerbaijan",
    "Middle East": "Turkey, Syria, Lebanon, Israel, Palestine, Jordan, Iraq, Iran, Kuwait, Saudi Arabia, "
    "Qatar, United Arab Emirates, Oman, Yemen",
    "Egypt": "Egypt, Libya",
    "North Africa": "Morocco, W. Sahara, Algeria, Tunisia, Mauritania, Mali, Niger, Chad, Senegal, Gambia, "
    "Guinea-Bissau, Guinea, Sierra Leone, Liberia, Côte d'Ivoire, Burkina Faso, Ghana, Togo, Benin, Nigeria",
    "East Africa": "Sudan, S. Sudan, Eritrea, Djibouti, Ethiopia, Somalia, Somaliland, Kenya, "
    "Uganda, Tanzania",
    "Congo": "Cameroon, Central African Rep., Eq. Guinea, Gabon, Congo, Dem. Rep. Congo, Rwanda, Burundi",
    "South Africa": "Angola, Zambia, Malawi, Mozambique, Zimbabwe, Botswana, Namibia, South Africa, Lesotho, "
    "eSwatini",
    "Madagascar": "Madagascar",
    "Afghanistan": "Afghanistan, Turkmenistan, Uzbekistan, Tajikistan, Kyrgyzstan",
    "India": "India, Pakistan, Nepal, Bhutan, Bangladesh, Sri Lanka",
    "Siam": "Myanmar, Thailand, Laos, Cambodia, Vietnam",
    "Mongolia": "North Korea, South Korea",
    "Japan": "Japan",
}

_NORTH = "Canada, United States of America"
# A territory, the countries that it is cut from, and the cut in degrees. The first claim wins.
CUTS = [
    ("Alaska", _NORTH, "-180 75, -138 75, -138 63, -131 60, -127 56.5, -131 53.5, -180 50"),
    (
        "Northwest Territory",
        "Canada",
        "-140 60, -90 60, -87.5 64, -85 66.2, -80 66.6, -74 68.3, -64 68, -64 74, -140 74.6",
    ),
    ("Alberta", "Canada", "-140 61, -103 61, -103 45, -140 45"),
    ("Ontario", "Canada", "-104 60.5, -82 60.5, -79.5 54, -79.5 40, -104 40"),
    ("Quebec", "Canada", "-81 61, -78 62.7, -73 62.5, -69 61.2, -50 60, -50 40, -81 40"),
    (
        "Western United States",
        "United States of America",
        "-130 51, -95 51, -95 41, -99 36, -102 28, -130 28",
    ),
    ("Eastern United States", "United States of America", "-105 51, -60 51, -60 23, -105 23"),
    ("Peru", "Brazil", "-76 -3, -70 -4, -66 -5.5, -62.5 -8, -60 -12, -58 -16, -76 -16"),
    ("Brazil", "Brazil", "-76 7, -30 7, -30 -36, -76 -36"),
    ("Venezuela", "France", "-56 0, -50 0, -50 7, -56 7"),
    ("Western Europe", "France", "-6 41, 8.3 41, 8.3 52, -6 52"),
    ("Ukraine", "Russia", "18 40, 49 40, 48 49, 56 52, 58 58, 58 64, 64 69, 56 70, 18 72"),
    ("Afghanistan", "Kazakhstan, Russia", "45 39, 45 53, 57 53, 66 51, 74 48, 81 43, 81 39"),
    ("Ural", "Russia, Kazakhstan", "50 40, 86 40, 86 48, 83 55, 80 62, 77 68, 74 73.5, 66 73.5, 50 68"),
    ("Siberia", "Russia, Mongolia", "70 44, 95 44, 99 50, 99 57, 106 62, 110 68, 113 78, 70 78"),
    ("Yakutsk", "Russia", "100 61, 120 61.5, 137 61, 147 64.5, 153 68, 153 73.5, 100 75"),
    ("Irkutsk", "Russia", "95 48, 129 48, 132 55, 134 63, 95 63"),
    ("Kamchatka", "Russia", "125 41, 141 45, 141.3 54.6, 150 54, 156 49, 195 55, 195 71, 125 73"),
    ("Mongolia", "Mongolia, China", "92 55, 93 45, 101 41, 112 39.5, 120 38.5, 137 38, 137 55"),
    ("China", "China", "70 17, 125 17, 125 52, 70 52"),
    ("Siam", "Malaysia", "98 0, 106 0, 106 8, 98 8"),
    ("New Guinea", "Indonesia, Papua New Guinea", "130.7 1, 146 -2, 148 -7, 152 -11, 130.7 -10"),
    ("Indonesia", "Indonesia, Malaysia, Brunei", "94 8, 126 8, 126 -11, 94 -11"),
    ("Western Australia", "Australia", "110 -10, 131 -10, 131 -24, 137 -24, 137 -40, 110 -40"),
    ("Eastern Australia", "Australia", "125 -9, 156 -9, 156 -40, 125 -40"),
]

# Each landmass is stretched so that these places (longitude, latitude) land on these points (x, y).
PINS = {
    "Americas": """
        -168 65.6 20 112, -156.5 71.3 62 62, -141 69.6 122 76, -141 60 112 160, -164 54.7 24 196,
        -123 49 128 244, -122.5 37.8 112 302, -117 32.5 132 338, -110 23 152 396, -97 26 232 368,
        -80.5 25 322 384, -77.5 8 278 470, -87 21.5 270 402, -96 15.7 212 436, -75.5 35.2 350 318,
        -67 45 386 264, -56 52.5 446 206, -77.5 62.5 358 156, -80 51.3 334 212, -94 59 282 162,
        -83 69.5 316 80, -100 49 238 244, -110 60 206 158, -115 73 215 46, -63 66.5 388 96, -83 42 318 274,
        -72 12.4 306 446, -52 5 398 486, -35 -6 466 540, -81 -5 248 540, -70 -18.5 296 614,
        -42 -23 434 630, -57 -36 374 696, -74 -45 288 730, -68 -55 318 786, -66 0 326 514""",
    "Eurasia": """
        -9 37 524 414, -9.2 43 526 358, -5.6 36 558 426, -4.7 48.4 566 320, 2 51 612 296, -1.6 43.4 584 362,
        5.4 43.3 636 368, 10.5 57.7 678 226, 9 53.8 664 254, 19 54.5 744 244, 16 38 708 418,
        12.4 45.4 684 346, 22.5 36.5 760 426, 29 41 796 388, 30.7 46.5 806 330, 5 60.5 650 160,
        26 71 756 52, 30 60 800 168, 18.5 59.4 734 172, 41 67 836 98, 66 69 925 88, 58 51 912 268,
        51 47 884 312, 50 40.3 884 372, 104 77.7 1062 26, 128 73 1160 50, 161 69.6 1276 62,
        190 66 1376 92, 156.7 51 1330 222, 142 59.3 1258 160, 141 53 1270 214, 132 43 1246 286,
        127 34.5 1234 352, 122 31 1204 378, 114 22.3 1176 434, 105 8.6 1146 522, 104 1.3 1126 556,
        90 22 1066 446, 77.5 8 1012 545, 67 25 962 442, 60 22.4 946 486, 43.5 12.7 872 546,
        34.3 31.3 822 466, 34.9 29.5 826 482, 39 21.5 848 512, 107 53 1128 218, 87 49 1038 274,
        74 38 990 356, 36 36.5 830 422, 110 62 1116 140, 80 62 1000 150, 24 49.5 782 304""",
    "Africa": """
        -5.8 35.8 562 446, 10.5 37 648 444, 19 30.3 704 502, 22 32.9 730 488, 30 31 786 488,
        34.3 31.3 826 464, 34.9 29.5 830 482, 37 22 814 540, 43 12 850 574, 51 11.8 902 570,
        -17.5 14.7 520 558, -7.5 4.4 570 610, 9.5 4 660 612, 12 -17 674 708, 19 -34.7 714 786,
        40.7 -15 822 698, 25 22 742 554""",
    "Greenland": """
        -44 60 496 166, -73 78 408 48, -30 83.5 514 18, -12 81.3 568 30, -22 70.3 548 92, -54 69 458 100""",
    "Iceland": "-24 65.5 548 128, -13.5 65 622 130, -19 63.4 584 160",
    "Great Britain": "-5.5 50 522 296, 1.4 51.2 590 276, -3 58.6 548 188",
    "Madagascar": "49.3 -12 922 668, 45 -25.5 888 770, 44 -17 874 702",
    "Japan": "142 45.5 1336 256, 130.7 31 1282 400, 140.8 35.7 1356 360",
    "Indonesia": "95.3 5.6 1056 564, 114.5 -8.6 1172 634, 117 7 1200 530",
    "New Guinea": "131 -1 1270 528, 150.5 -10.5 1380 592, 141 -2.6 1332 528",
    "Australia": """
        114 -22 1122 708, 153.5 -28 1376 726, 142.5 -10.8 1312 636, 146.5 -39 1326 784, 115 -34 1134 772""",
}

# Necks of land too thin to see, with the point and the radius to which each is fattened.
NECKS = {"Central America": ((270, 468), 11), "Kamchatka": ((1242, 184), 14)}

ARCTIC = ["Alaska", "Northwest Territory", "Greenland", "Siberia", "Yakutsk", "Kamchatka"]
COLOURS = {
    "North America": "#dcbc52",
    "South America": "#cf7f5c",
    "Europe": "#7f9fc4",
    "Africa": "#b8875a",
    "Asia": "#8fb070",
    "Australia": "#b088b4",
}

# Where pieces stand, in countries whose roomiest point is not the best.
STANDS = {
    "Alaska": (76, 130),
    "Northwest Territory": (212, 118),
    "Alberta": (176, 202),
    "Ontario": (278, 208),
    "Quebec": (382, 208),
    "Western United States": (176, 290),
    "Eastern United States": (300, 316),
    "Central America": (200, 398),
    "Venezuela": (334, 468),
    "Peru": (298, 570),
    "Brazil": (390, 562),
    "Argentina": (328, 698),
    "Iceland": (585, 132),
    "Great Britain": (540, 252),
    "Scandinavia": (706, 140),
    "Northern Europe": (706, 282),
    "Southern Europe": (738, 362),
    "Western Europe": (582, 378),
    "Ukraine": (846, 218),
    "Ural": (958, 196),
    "Siberia": (1046, 116),
    "Yakutsk": (1172, 96),
    "Kamchatka": (1302, 110),
    "Irkutsk": (1158, 184),
    "Mongolia": (1166, 280),
    "China": (1108, 364),
    "Afghanistan": (944, 318),
    "Middle East": (880, 446),
    "India": (1014, 452),
    "Siam": (1126, 474),
    "Japan": (1334, 346),
    "Egypt": (740, 528),
    "North Africa": (596, 534),
    "East Africa": (816, 606),
    "Congo": (716, 640),
    "South Africa": (734, 730),
    "Madagascar": (898, 722),
    "Indonesia": (1168, 584),
    "New Guinea": (1324, 552),
    "Western Australia": (1186, 722),
    "Eastern Australia": (1318, 724),
}

# Each ocean's point, the oceans that it touches, and its coasts.
OCEANS = {
    "Arctic Ocean": (
        (648, 50),
        "North Atlantic Ocean, Pacific Ocean",
        "Alaska, Northwest Territory, Ontario, Greenland, Iceland, Scandinavia, Ukraine, Ural, Siberia, "
        "Yakutsk, Kamchatka",
    ),
    "North Atlantic Ocean": (
        (436, 392),
        "Arctic Ocean, South Atlantic Ocean, Mediterranean Sea",
        "Greenland, Quebec, Eastern United States, Central America, Venezuela, Iceland, Great Britain, "
        "Scandinavia, Northern Europe, Western Europe, North Africa",
    ),
    "South Atlantic Ocean": (
        (548, 700),
        "North Atlantic Ocean, Indian Ocean, Pacific Ocean",
        "Brazil, Argentina, North Africa, Congo, South Africa",
    ),
    "Mediterranean Sea": (
        (722, 452),
        "North Atlantic Ocean",
        "Western Europe, Southern Europe, Ukraine, North Africa, Egypt, Middle East",
    ),
    "Indian Ocean": (
        (1010, 660),
        "South Atlantic Ocean, Pacific Ocean",
        "East Africa, South Africa, Madagascar, Middle East, India, Siam, Indonesia, Western Australia",
    ),
    "Pacific Ocean": (
        (120, 530),
        "Arctic Ocean, South Atlantic Ocean, Indian Ocean",
        "Alaska, Alberta, Western United States, Central America, Venezuela, Peru, Argentina, Kamchatka, "
        "Japan, Mongolia, China, Siam, Indonesia, New Guinea, Eastern Australia",
    ),
}
