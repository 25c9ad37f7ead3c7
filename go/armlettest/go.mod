module armlettest

go 1.21
