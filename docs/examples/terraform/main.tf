# A spoke network with one subnet, in a resource group that already has a hub network.

terraform {
  required_providers {
    azurerm = { source = "hashicorp/azurerm", version = "4.74.0" }
  }
}

variable "group" {
  type = string
}

variable "hub" {
  type    = string
  default = "hub"
}

variable "allowed_regions" {
  type    = list(string)
  default = ["eastus", "westeurope"]
}

variable "subnet_range" {
  type    = string
  default = "10.1.0.0/24"

  validation {
    condition     = can(cidrnetmask(var.subnet_range))
    error_message = "The subnet's range must be IPv4, in CIDR notation."
  }
}

locals {
  spoke_range = "10.1.0.0/16"
}

data "azurerm_resource_group" "main" {
  name = var.group

  lifecycle {
    postcondition {
      condition     = contains(var.allowed_regions, self.location)
      error_message = "The group is in ${self.location}, which is not an allowed region."
    }
  }
}

resource "azurerm_virtual_network" "spoke" {
  name                = "spoke"
  resource_group_name = data.azurerm_resource_group.main.name
  location            = data.azurerm_resource_group.main.location
  address_space       = [local.spoke_range]

  subnet {
    name             = "apps"
    address_prefixes = [var.subnet_range]
  }
}

check "hub" {
  data "azurerm_virtual_network" "hub" {
    name                = var.hub
    resource_group_name = var.group
  }

  assert {
    condition     = !contains(data.azurerm_virtual_network.hub.address_space, local.spoke_range)
    error_message = "The hub has the same range as the spoke, so they cannot be peered."
  }
}

output "subnet_id" {
  value = one(azurerm_virtual_network.spoke.subnet).id
}
