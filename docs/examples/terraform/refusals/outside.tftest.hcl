# This test must fail, so it is not in tests/. The scenario beside it says how it must fail.

provider "azurerm" {
  features {}
}

run "subnet_outside_the_spoke" {
  variables {
    group        = "network"
    subnet_range = "10.2.0.0/24"
  }
}
