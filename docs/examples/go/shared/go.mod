module shared

go 1.21

require armlettest v0.0.0

replace armlettest => ../../../../go/armlettest
