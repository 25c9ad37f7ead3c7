provider "azurerm" {
  features {}
}

variables {
  group = "network"
}

run "setup" {
  module {
    source = "./tests/setup"
  }
}

run "rejects_a_range_without_a_length" {
  command = plan

  variables {
    subnet_range = "10.1.0.0"
  }

  expect_failures = [var.subnet_range]
}

run "rejects_a_group_in_another_region" {
  command = plan

  variables {
    allowed_regions = ["westeurope"]
  }

  expect_failures = [data.azurerm_resource_group.main]
}

run "notices_a_missing_hub" {
  command = plan

  variables {
    hub = "absent"
  }

  expect_failures = [check.hub]
}

run "makes_the_spoke" {
  assert {
    condition     = endswith(output.subnet_id, "/virtualNetworks/spoke/subnets/apps")
    error_message = "The output is not the id of the spoke's subnet."
  }
}
