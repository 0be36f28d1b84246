# What a module that an admin adds begins with. It gets its own key and title.
schema_version: 1
module: starter
version: 1
title: Starter
case_types:
  - key: general
    name: General
    entry_stage: work
    claim_policy: { requires: [], on_unverified: record }
stages:
  - key: work
    name: Work
    customer_wording: We are working on it
    expected_minutes: 60
    produces: []
    gates: []
    next: []
agents: []
gates: []
papers: []
