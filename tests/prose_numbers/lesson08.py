from prose_numbers.worked import PENGUINS, Line, birds

in_cm = Line(birds.x / 10, birds.y)
last_species = (PENGUINS.species[::-1] == "Chinstrap").cummin().sum()
set_4 = Line([8] * 10 + [19], range(11))  # the residual does not depend on y

TIES = {
    "the last # residuals sit low": last_species,
    "slope is # times as large": in_cm.b1 / birds.b1,
    "S_{xy} is divided by # and S_{xx} by #, so the slope is # g/cm": (
        birds.sxy / in_cm.sxy,
        birds.sxx / in_cm.sxx,
        in_cm.b1,
    ),
    "pass through it, so its residual is #": set_4.e[-1],
    "# kg/m, and then # g/m. R^2 is # every time": (0.9 * 100, 0.9 * 100 * 1000, 0.5),
}
GIVEN = [
    "up to 20 MB",
    "in the year 0",
    "Could it be 0?",
    "x is divided by 10",
    "In 1973",
    "a doubt about 3, 6 or 7",
    "slope 0.9 kg/cm, and R^2 is 0.5",
]
